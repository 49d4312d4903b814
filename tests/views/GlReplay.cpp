#include "tests/views/GlReplay.h"
#include "renderer/gl/ShaderSource.h"

#include "renderer/frame/BufferCache.h"
#include "renderer/frame/GlCodeGenerator.h"
#include "renderer/frame/Mipmaps.h"
#include "renderer/gl/Program.h"

#include <QImage>
#include <QRegularExpression>

#include <list>

namespace shadowlab::test {
namespace {

using Numbers = std::vector<double>;
using Call = std::function<void(const Numbers&)>;

// clang-format off
#define NAMED(suffix) {"GL_" #suffix, GL_##suffix}
/// Listed afresh, so that a name that is printed for the wrong value is noticed.
const std::map<QString, double> constants{
    {"nullptr", 0}, NAMED(ALWAYS), NAMED(BACK), NAMED(BLEND), NAMED(CCW), NAMED(CLAMP_TO_BORDER),
    NAMED(CLAMP_TO_EDGE), NAMED(CLIP_DISTANCE0), NAMED(CLIP_DISTANCE1), NAMED(COLOR_ATTACHMENT0),
    NAMED(COLOR_ATTACHMENT1), NAMED(COLOR_BUFFER_BIT), NAMED(COMPARE_REF_TO_TEXTURE), NAMED(CULL_FACE), NAMED(CW),
    NAMED(DECR_WRAP), NAMED(DEPTH24_STENCIL8), NAMED(DEPTH_ATTACHMENT), NAMED(DEPTH_BUFFER_BIT), NAMED(DEPTH_CLAMP),
    NAMED(DEPTH_COMPONENT), NAMED(DEPTH_COMPONENT16), NAMED(DEPTH_COMPONENT24), NAMED(DEPTH_STENCIL),
    NAMED(DEPTH_STENCIL_ATTACHMENT), NAMED(DEPTH_TEST), NAMED(EQUAL), NAMED(FALSE), NAMED(FILL), NAMED(FLOAT),
    NAMED(FRAMEBUFFER), NAMED(FRONT), NAMED(FRONT_AND_BACK), NAMED(GREATER), NAMED(INCR), NAMED(INCR_WRAP),
    NAMED(KEEP), NAMED(LEQUAL), NAMED(LESS), NAMED(LINEAR), NAMED(LINEAR_MIPMAP_NEAREST), NAMED(NEAREST), NAMED(NONE),
    NAMED(NOTEQUAL), NAMED(ONE), NAMED(ONE_MINUS_DST_ALPHA), NAMED(POLYGON_OFFSET_FILL), NAMED(R8), NAMED(RED),
    NAMED(REPEAT), NAMED(REPLACE), NAMED(RGBA), NAMED(RGBA16), NAMED(RGBA32F), NAMED(RGBA8), NAMED(SRC_COLOR),
    NAMED(STENCIL_BUFFER_BIT), NAMED(STENCIL_TEST), NAMED(TEXTURE0), NAMED(TEXTURE1), NAMED(TEXTURE2),
    NAMED(TEXTURE_2D), NAMED(TEXTURE_BORDER_COLOR), NAMED(TEXTURE_COMPARE_FUNC), NAMED(TEXTURE_COMPARE_MODE),
    NAMED(TEXTURE_CUBE_MAP), NAMED(TEXTURE_CUBE_MAP_NEGATIVE_X), NAMED(TEXTURE_CUBE_MAP_NEGATIVE_Y),
    NAMED(TEXTURE_CUBE_MAP_NEGATIVE_Z), NAMED(TEXTURE_CUBE_MAP_POSITIVE_X), NAMED(TEXTURE_CUBE_MAP_POSITIVE_Y),
    NAMED(TEXTURE_CUBE_MAP_POSITIVE_Z), NAMED(TEXTURE_CUBE_MAP_SEAMLESS), NAMED(TEXTURE_MAG_FILTER),
    NAMED(TEXTURE_MAX_LEVEL), NAMED(TEXTURE_MIN_FILTER), NAMED(TEXTURE_WRAP_S), NAMED(TEXTURE_WRAP_T),
    NAMED(TRIANGLES), NAMED(TRUE), NAMED(UNSIGNED_BYTE), NAMED(UNSIGNED_INT),
    NAMED(UNSIGNED_INT_24_8), NAMED(ZERO)};

/// A pointer to numbers is the last argument, and they follow the others. Any other pointer is an offset.
template <class T>
T argumentAt(const Numbers& numbers, std::size_t i, std::vector<std::byte>& storage)
{
    if constexpr (std::is_same_v<T, const void*>) {
        return reinterpret_cast<T>(std::uintptr_t(numbers.at(i)));
    } else if constexpr (std::is_pointer_v<T>) {
        using Element = std::remove_cvref_t<decltype(*T())>;
        storage.resize(numbers.size() * sizeof(Element));
        std::copy(numbers.begin() + i, numbers.end(), reinterpret_cast<Element*>(storage.data()));
        return reinterpret_cast<T>(storage.data());
    } else {
        return T(numbers.at(i));
    }
}

template <class... Parameters>
Call callOf(void (*&function)(Parameters...))
{
    return [&function](const Numbers& numbers) {
        std::vector<std::byte> storage;
        const auto callWith = [&]<std::size_t... places>(std::index_sequence<places...>) {
            function(argumentAt<Parameters>(numbers, places, storage)...);
        };
        callWith(std::index_sequence_for<Parameters...>());
    };
}

#define CALLED(name) {"gl" #name, callOf(gl##name)}
const std::map<QString, Call> functions{
    CALLED(ActiveTexture), CALLED(BindFramebuffer), CALLED(BindTexture), CALLED(BlendFunc), CALLED(Clear),
    CALLED(ClearColor), CALLED(ColorMask), CALLED(CullFace), CALLED(DepthFunc), CALLED(DepthMask), CALLED(Disable),
    CALLED(DrawBuffer), CALLED(DrawBuffers), CALLED(DrawElements), CALLED(Enable), CALLED(FramebufferTexture2D),
    CALLED(FrontFace), CALLED(PolygonMode), CALLED(PolygonOffset), CALLED(ReadBuffer), CALLED(StencilFunc),
    CALLED(StencilOp), CALLED(TexImage2D), CALLED(TexParameterfv), CALLED(TexParameteri), CALLED(Uniform1f),
    CALLED(Uniform1i), CALLED(Uniform2f), CALLED(Uniform3f), CALLED(Uniform4f), CALLED(UniformMatrix3fv),
    CALLED(UniformMatrix4fv), CALLED(UseProgram), CALLED(Viewport)};
// clang-format on

class Interpreter {
public:
    void run(QString code, const Pass& pass)
    {
        code.remove(QRegularExpression("//.*")).remove(QRegularExpression("(?m)^[{}]$"));
        for (const QString& statement : code.simplified().split(';', Qt::SkipEmptyParts))
            execute(statement.trimmed(), pass);
    }

    /// The slide, which the printed code leaves to its reader.
    void loadPictures(const Pass& pass)
    {
        for (const TextureBinding& input : pass.inputs) {
            if (const SharedImage* image = std::get_if<SharedImage>(&input.source)) {
                glBindTexture(GL_TEXTURE_2D, m_textures.emplace_back().name());
                for (int level = 0; const QImage& rows : generateMipmaps((*image)->mirrored()))
                    glTexImage2D(GL_TEXTURE_2D, level++, GL_RGBA8, rows.width(), rows.height(), 0, GL_RGBA,
                                 GL_UNSIGNED_BYTE, rows.constBits());
                m_variables[QString::fromUtf8(input.sampler)] = {double(m_textures.back().name())};
            }
        }
    }

private:
    void execute(const QString& statement, const Pass& pass)
    {
        QStringList parts;
        const auto is = [&](const char* pattern) {
            parts = QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(statement).capturedTexts();
            return !parts.isEmpty();
        };
        if (is(R"(glGen(Textures|Framebuffers)\(1, &(\w+)\))")) {
            if (!m_variables.contains(parts[2]))
                m_variables[parts[2]] = {double(parts[1] == "Textures" ? m_textures.emplace_back().name()
                                                                       : m_framebuffers.emplace_back().name())};
        } else if (is(R"(GLuint (\w+) = buildProgram\(\{(.*)\}, \{(.*)\}\))")) {
            const auto words = [](QString list) { return list.remove('"').split(", ", Qt::SkipEmptyParts); };
            std::vector<ShaderSource> stages;
            for (const QString& file : words(parts[2]))
                stages.push_back(ShaderSource::assemble(file, words(parts[3])));
            m_programs.emplace_back(stages).use();
            GLint name = 0;
            glGetIntegerv(GL_CURRENT_PROGRAM, &name);
            m_variables[parts[1]] = {double(name)};
        } else if (is(R"(const \w+ (\w+)\[\] = \{(.*)\})")) {
            m_variables[parts[1]] = evaluate(parts[2]);
        } else if (is(R"(glBindVertexArray\(vertexArrays\[(\d+)\]\))")) {
            const DrawCall& draw = pass.draws.at(parts[1].toInt());
            m_geometry.bind(draw.vertices, draw.indices);
        } else if (is(R"re((\w+)\(glGetUniformLocation\((\w+), "(\w+)"\), (.*)\))re")) {
            const GLint location = glGetUniformLocation(GLuint(m_variables.at(parts[2])[0]), qPrintable(parts[3]));
            functions.at(parts[1])(Numbers{double(location)} + evaluate(parts[4]));
        } else if (is(R"((\w+)\((.*)\))")) {
            functions.at(parts[1])(evaluate(parts[2]));
        } else if (!is(R"(GLuint \w+)")) {
            throw std::invalid_argument(statement.toStdString());
        }
        if (glGetError() != GL_NO_ERROR)
            throw std::invalid_argument("OpenGL refused " + statement.toStdString());
    }

    Numbers evaluate(const QString& arguments) const
    {
        Numbers numbers;
        for (QString word : arguments.split(',')) {
            word = word.remove("(void*)").trimmed();
            if (m_variables.contains(word)) {
                numbers += m_variables.at(word);
            } else if (word.front().isLetter()) {
                unsigned bits = 0;
                for (const QString& name : word.split(" | "))
                    bits |= unsigned(constants.at(name));
                numbers.push_back(bits);
            } else {
                numbers.push_back(word.startsWith("0x") ? word.toInt(nullptr, 0) : word.remove('f').toDouble());
            }
        }
        return numbers;
    }

    std::map<QString, Numbers> m_variables;
    std::list<GlTexture> m_textures;
    std::list<GlFramebuffer> m_framebuffers;
    std::list<Program> m_programs;
    BufferCache m_geometry;
};

} // namespace

Array2D<glm::u8vec4> replayPrintedCalls(const Passes& passes)
{
    Interpreter interpreter;
    // Passes share textures, so all are created before any is drawn into.
    for (const Pass& pass : passes)
        interpreter.run(GlCode::fromPass(pass, 0).once, pass);
    for (const Pass& pass : passes) {
        const GlCode code = GlCode::fromPass(pass, pass.draws.size());
        interpreter.loadPictures(pass);
        interpreter.run(code.once.section("// Once", 2, -1, QString::SectionIncludeLeadingSep) + code.eachFrame, pass);
    }
    Array2D<glm::u8vec4> pixels(passes.back().target.viewport().size);
    glReadPixels(0, 0, pixels.size.x, pixels.size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.cells.data());
    return pixels;
}

} // namespace shadowlab::test
