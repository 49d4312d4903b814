#include "renderer/optimizer/UniformHoisting.h"

#include "renderer/gl/ShaderSource.h"

#include <QRegularExpression>

namespace shadowlab {
namespace {

const Uniform defaultShininess{"shininess", 32.f};

/// llvmpipe's pow() costs as much as the rest of the lighting. With a constant exponent only one branch is compiled.
constexpr const char* powBySquaring = R"(float powBySquaring(float x, float exponent) {
    if (exponent != 32.0)
        return pow(x, exponent);
    for (int i = 0; i < 5; ++i)
        x *= x;
    return x;
}
#define pow powBySquaring
)";

/// Whether the value is common enough, and saves enough work, to be compiled into a program of its own.
bool isWorthSpecializing(const Uniform& uniform)
{
    return uniform == Uniform{uniform.name, 0.f} || uniform == Uniform{uniform.name, glm::vec3(0)} ||
           uniform == defaultShininess;
}

Program buildHoistedProgram(const ProgramDesc& description, const ConstantUniforms& constantUniforms)
{
    ShaderSource vertex = ShaderSource::assemble(description.vertex, description.getMacros());
    ShaderSource fragment = ShaderSource::assemble(description.fragment, description.getMacros());

    static const QRegularExpression declaration(R"(^uniform (float|vec[234]) (\w+);)",
                                                QRegularExpression::MultilineOption);
    QString constants, members, vertexUniforms, assignments;
    for (const QRegularExpressionMatch& match : declaration.globalMatch(fragment.text)) {
        const QString type = match.captured(1), name = match.captured(2);
        if (const auto constant = constantUniforms.find(name.toStdString()); constant != constantUniforms.end()) {
            constants += QString("const %1 %2 = %1(%3);\n").arg(type, name).arg(constant->second);
            if (constant->first == defaultShininess.name)
                constants += powBySquaring;
            continue;
        }
        members += QString("flat %1 %2;\n").arg(type, name);
        assignments += QString("hoisted.%1 = %1;\n").arg(name);
        if (!vertex.declaresUniform(name.toStdString()))
            vertexUniforms += match.captured() + '\n';
    }

    const auto insertAfterVersion = [](ShaderSource& source, const QString& text) {
        source.text.insert(source.text.indexOf('\n') + 1, text);
    };
    fragment.text.remove(declaration);
    insertAfterVersion(fragment, constants);
    if (!members.isEmpty()) {
        // A block's members may have the names of the vertex shader's uniforms, and are global in the fragment shader.
        insertAfterVersion(fragment, QString("in Hoisted {\n%1};\n").arg(members));
        insertAfterVersion(vertex, "#define main transformVertex\n");
        vertex.text += QString("#undef main\n%1out Hoisted {\n%2} hoisted;\nvoid main() {\ntransformVertex();\n%3}\n")
                           .arg(vertexUniforms, members, assignments);
    }
    return Program({vertex, fragment});
}

} // namespace

const Program* UniformHoisting::findProgram(const Pass& pass, const DrawCall& draw)
{
    std::pair key(pass.getProgram(draw), ConstantUniforms());
    if (!pass.shaderOverrides.empty() || !key.first.geometry.isEmpty())
        return nullptr;
    for (const Uniform& uniform : draw.uniforms)
        if (isWorthSpecializing(uniform))
            key.second[uniform.name] = uniform == defaultShininess ? std::get<float>(uniform.value) : 0;

    auto found = m_programs.find(key);
    if (found == m_programs.end())
        found = m_programs.emplace(key, buildHoistedProgram(key.first, key.second)).first;
    return &found->second;
}

} // namespace shadowlab
