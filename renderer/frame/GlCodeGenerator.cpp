#include "renderer/frame/GlCodeGenerator.h"

#include "renderer/frame/DescribeState.h"
#include "renderer/frame/GlNames.h"
#include "renderer/gl/ShaderSource.h"

#include <QRegularExpression>

#include <charconv>

namespace shadowlab {
namespace {

/// The shortest text that reads back as the same float.
QString floatLiteral(float value)
{
    std::array<char, 32> digits{};
    std::to_chars(digits.data(), digits.data() + digits.size() - 1, value == 0 ? 0.f : value);
    const QString text(digits.data());
    return text + (text.contains('.') || text.contains('e') ? "f" : ".0f");
}

template <int length>
QString floatLiterals(const glm::vec<length, float>& vector)
{
    QStringList parts;
    for (int i = 0; i < length; ++i)
        parts << floatLiteral(vector[i]);
    return parts.join(", ");
}

/// "light 1/depth map" becomes light1DepthMap.
QString makeVariableName(const TextureDesc& image)
{
    QString name;
    for (const QString& word : image.name.split(QRegularExpression("[^A-Za-z0-9]+"), Qt::SkipEmptyParts))
        name += name.isEmpty() ? word : word.left(1).toUpper() + word.mid(1);
    return name;
}

QString makeFramebufferName(const RenderTarget& target)
{
    const TextureDesc first = target.images().front();
    const QString face = first.faces() > 1 ? QString(first.cube ? "Face%1" : "Layer%1").arg(target.cubeFace) : "";
    return makeVariableName(first) + face + (target.depth ? "Framebuffer" : "OnlyFramebuffer");
}

/// Sanitizes `text`, so that a newline or backslash in an object's name cannot end or continue the comment.
QString makeComment(const QString& text)
{
    return "// " + text.simplified().replace('\\', '/');
}

QStringList createTexture(const TextureDesc& image)
{
    const QString name = makeVariableName(image);
    const auto [internal, layout, type] = glName(image.format);
    QStringList lines{"GLuint " + name + ';', "glGenTextures(1, &" + name + ");",
                      QString("glBindTexture(%1, %2);").arg(glBinding(image).name, name)};
    if (image.layers > 1)
        lines << QString("glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, %1, %2, %3, %4, 0, %5, %6, nullptr);")
                     .arg(internal.name, QString::number(image.size.x), QString::number(image.size.y),
                          QString::number(image.layers), layout.name, type.name);
    else
        for (int face = 0; face < image.faces(); ++face)
            lines << QString("glTexImage2D(%1, 0, %2, %3, %4, 0, %5, %6, nullptr);")
                         .arg(glFace(image, face).name, internal.name, QString::number(image.size.x),
                              QString::number(image.size.y), layout.name, type.name);
    return lines << QString("glTexParameteri(%1, GL_TEXTURE_MAX_LEVEL, 0);").arg(glBinding(image).name);
}

QStringList createTarget(const RenderTarget& target)
{
    const QString name = makeFramebufferName(target);
    QStringList textures, drawBuffers;
    QStringList lines{"GLuint " + name + ';', "glGenFramebuffers(1, &" + name + ");",
                      "glBindFramebuffer(GL_FRAMEBUFFER, " + name + ");"};
    for (const TextureDesc& image : target.images()) {
        QString point = image.format == Format::Depth24Stencil8 ? "GL_DEPTH_STENCIL_ATTACHMENT" : "GL_DEPTH_ATTACHMENT";
        if (!isDepthFormat(image.format))
            drawBuffers << (point = QString("GL_COLOR_ATTACHMENT%1").arg(drawBuffers.size()));
        textures += createTexture(image) << "";
        if (image.layers > 1)
            lines << QString("glFramebufferTextureLayer(GL_FRAMEBUFFER, %1, %2, 0, %3);")
                         .arg(point, makeVariableName(image), QString::number(target.cubeFace));
        else
            lines << QString("glFramebufferTexture2D(GL_FRAMEBUFFER, %1, %2, %3, 0);")
                         .arg(point, glFace(image, target.cubeFace).name, makeVariableName(image));
    }
    if (drawBuffers.isEmpty())
        lines << "glDrawBuffer(GL_NONE); // There is no colour attachment."
              << "glReadBuffer(GL_NONE);";
    if (drawBuffers.size() > 1)
        lines << "const GLenum drawBuffers[] = {" + drawBuffers.join(", ") + "};"
              << QString("glDrawBuffers(%1, drawBuffers);").arg(drawBuffers.size());
    return textures + lines;
}

QStringList setState(const Pass& pass)
{
    QStringList lines{"glBindFramebuffer(GL_FRAMEBUFFER, " + makeFramebufferName(pass.target) + ");"};
    for (const StateLine& line : describeState({pass}, 0)) {
        if (line.aspect == "Clear" && pass.clear != Clear()) {
            lines << "glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE); // A clear obeys the write masks."
                  << "glDepthMask(GL_TRUE);";
            if (pass.clear.color || pass.clear.alpha)
                lines << "glClearColor(" + floatLiterals(pass.clear.color.value_or(glm::vec4(0))) + ");";
        }
        for (const QString& call : line.calls)
            lines << call + ';';
    }
    return lines;
}

QStringList bindInput(const TextureBinding& input, int unit)
{
    const TextureDesc* image = std::get_if<TextureDesc>(&input.source);
    const QString binding = image ? glBinding(*image).name : "GL_TEXTURE_2D";
    const QString sampler = QString::fromLatin1(input.sampler.data(), qsizetype(input.sampler.size()));
    QStringList lines{QString("glActiveTexture(GL_TEXTURE%1);").arg(unit),
                      QString("glBindTexture(%1, %2);").arg(binding, image ? makeVariableName(*image) : sampler)};
    const auto set = [&](const QString& parameter, const QString& value) {
        lines << QString("glTexParameteri(%1, GL_TEXTURE_%2, %3);").arg(binding, parameter, value);
    };
    const auto [filter, wrap, compare, wrapT, isAnisotropic] = input.sampling;
    set("MIN_FILTER", glName(filter).name);
    set("MAG_FILTER", glName(input.sampling.getMagnificationFilter()).name);
    set("WRAP_S", glName(wrap).name);
    set("WRAP_T", glName(wrapT.value_or(wrap)).name);
    if (wrap == Wrap::WhiteBorder)
        lines << "const GLfloat white[] = {1.0f, 1.0f, 1.0f, 1.0f};"
              << QString("glTexParameterfv(%1, GL_TEXTURE_BORDER_COLOR, white);").arg(binding);
    if (image && isDepthFormat(image->format))
        set("COMPARE_MODE", compare ? "GL_COMPARE_REF_TO_TEXTURE" : "GL_NONE");
    if (compare)
        set("COMPARE_FUNC", "GL_LEQUAL");
    if (image && image->cube)
        lines << "glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);";
    return lines;
}

struct UniformWriter {
    QString name, location;

    QString operator()(int value) const { return QString("glUniform1i(%1, %2);").arg(location).arg(value); }
    QString operator()(float value) const { return QString("glUniform1f(%1, %2);").arg(location, floatLiteral(value)); }
    template <int length>
    QString operator()(const glm::vec<length, float>& vector) const
    {
        return QString("glUniform%1f(%2, %3);").arg(length).arg(location, floatLiterals(vector));
    }
    /// The literal is row-major, so `transpose` is GL_TRUE.
    template <int side>
    QString operator()(const glm::mat<side, side, float>& matrix) const
    {
        QStringList rows;
        for (int row = 0; row < side; ++row)
            rows << "    " + floatLiterals(glm::transpose(matrix)[row]);
        return QString("const GLfloat %1[] = {\n%2};\nglUniformMatrix%3fv(%4, 1, GL_TRUE, %1);")
            .arg(name, rows.join(",\n"), QString::number(side), location);
    }
};

/// Sets those of the inputs and uniforms that the program declares.
QStringList setProgramInputs(const QString& program, const ShaderSource& source,
                             const std::vector<TextureBinding>& inputs, int firstUnit, Uniforms uniforms)
{
    QStringList lines;
    for (int i = 0; i < int(inputs.size()); ++i) {
        if (source.declaresUniform(inputs[i].sampler))
            lines += bindInput(inputs[i], firstUnit + i);
        uniforms.push_back({inputs[i].sampler, firstUnit + i});
    }
    for (const Uniform& uniform : uniforms) {
        const QString name = QString::fromLatin1(uniform.name.data(), qsizetype(uniform.name.size()));
        if (source.declaresUniform(uniform.name))
            lines << std::visit(UniformWriter{name, QString("glGetUniformLocation(%1, \"%2\")").arg(program, name)},
                                uniform.value);
    }
    return lines;
}

QStringList issueDraw(const DrawCall& draw, std::size_t number)
{
    const QString start = draw.first == 0 ? "nullptr" : QString("(void*)%1").arg(draw.first * sizeof(Index));
    return {
        QString("glFrontFace(%1);").arg(draw.isMirrored() ? "GL_CW" : "GL_CCW"),
        QString("glBindVertexArray(vertexArrays[%1]);").arg(number),
        QString("glDrawElements(%1, %2, GL_UNSIGNED_INT, %3);")
            .arg(draw.primitive == Primitive::Lines ? "GL_LINES" : "GL_TRIANGLES", QString::number(draw.count), start)};
}

/// Wraps `lines` in a block scope, so that their variable names can be reused.
QStringList wrapInBlock(const QString& comment, const QStringList& lines)
{
    return {"", makeComment(comment), "{\n    " + lines.join('\n').replace("\n", "\n    ") + "\n}"};
}

QString formatQuotedList(const QStringList& description)
{
    return description.isEmpty() ? "{}" : "{\"" + description.join("\", \"") + "\"}";
}

} // namespace

GlCode GlCode::fromPass(const Pass& pass, std::size_t maxDraws)
{
    QStringList once{"// Once: the render target. Passes that name the same texture share it."};
    once += createTarget(pass.target);
    once << ""
         << "// Once: compile and link these files, with these names defined.";
    QStringList frame = QStringList{makeComment("Each frame: " + pass.title)} + setState(pass);

    QStringList built;
    QString currentProgram;
    Face culled = pass.state.cull;
    for (std::size_t i = 0; i < std::min(maxDraws, pass.draws.size()); ++i) {
        const DrawCall& draw = pass.draws[i];
        const ProgramDesc description = pass.getProgram(draw);
        const QStringList stages = description.getFiles();
        const QString buildArguments = formatQuotedList(stages) + ", " + formatQuotedList(description.getMacros());
        if (!built.contains(buildArguments)) {
            built << buildArguments;
            once << QString("GLuint program%1 = buildProgram(%2);").arg(built.size()).arg(buildArguments);
        }
        const QString program = QString("program%1").arg(built.indexOf(buildArguments) + 1);
        const ShaderSource source = ShaderSource::concatenateFiles(stages, pass.shaderOverrides);
        if (std::exchange(currentProgram, program) != program)
            frame += wrapInBlock("What all draws with this program share",
                                 QStringList{"glUseProgram(" + program + ");"} +
                                     setProgramInputs(program, source, pass.inputs, 0, pass.getAllUniforms()));
        if (const Face previous = std::exchange(culled, pass.getCulledFace(draw)); previous != culled)
            frame << ""
                  << (culled == Face::None
                          ? QString("glDisable(GL_CULL_FACE);")
                          : QString("glEnable(GL_CULL_FACE);\nglCullFace(%1);").arg(glName(culled).name));
        frame += wrapInBlock(draw.name.isEmpty() ? QString("Draw") : "Draw for the " + draw.name,
                             setProgramInputs(program, source, draw.inputs, int(pass.inputs.size()),
                                              Uniforms{{"worldFromModel", draw.worldFromModel}} + draw.uniforms) +
                                 issueDraw(draw, i));
    }
    if (pass.draws.size() > maxDraws)
        frame << "" << QString("// And %1 more in the same way.").arg(pass.draws.size() - maxDraws);
    return {once.join('\n') + '\n', frame.join('\n') + '\n'};
}

} // namespace shadowlab
