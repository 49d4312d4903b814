#include "renderer/gl/Program.h"

#include "renderer/core/InputError.h"

#include <array>

namespace shadowlab {
namespace {

void deleteShader(GLuint name)
{
    glDeleteShader(name);
}

void checkStatus(GLenum status, GLuint name, PFNGLGETSHADERIVPROC getParameter, PFNGLGETSHADERINFOLOGPROC readLog,
                 const QStringList& files, const ShaderSource& source = {})
{
    GLint succeeded = 0;
    getParameter(name, status, &succeeded);
    if (succeeded)
        return;
    std::array<char, 4096> log{};
    readLog(name, log.size(), nullptr, log.data());
    throw ShaderError{{.file = files.join(", "), .cause = "The driver refused this shader: " + QString(log.data())},
                      source,
                      log.data()};
}

Handle<deleteShader> compileShader(const ShaderSource& source)
{
    const QString& file = source.files.first();
    const GLenum stage = file.endsWith(".vert")   ? GL_VERTEX_SHADER
                         : file.endsWith(".geom") ? GL_GEOMETRY_SHADER
                                                  : GL_FRAGMENT_SHADER;
    Handle<deleteShader> shader(glCreateShader(stage));
    const QByteArray bytes = source.text.toUtf8();
    const char* text = bytes.constData();
    glShaderSource(shader.name(), 1, &text, nullptr);
    glCompileShader(shader.name());
    checkStatus(GL_COMPILE_STATUS, shader.name(), glGetShaderiv, glGetShaderInfoLog, source.files, source);
    return shader;
}

struct UniformSetter {
    GLint location;

    void operator()(int value) const { glUniform1i(location, value); }
    void operator()(float value) const { glUniform1f(location, value); }
    void operator()(const glm::vec2& value) const { glUniform2fv(location, 1, &value.x); }
    void operator()(const glm::vec3& value) const { glUniform3fv(location, 1, &value.x); }
    void operator()(const glm::vec4& value) const { glUniform4fv(location, 1, &value.x); }
    void operator()(const glm::mat3& value) const { glUniformMatrix3fv(location, 1, GL_FALSE, &value[0].x); }
    void operator()(const glm::mat4& value) const { glUniformMatrix4fv(location, 1, GL_FALSE, &value[0].x); }
};

std::vector<ShaderSource> assembleStages(const ProgramDesc& description, const ShaderOverrides& overrides)
{
    std::vector<ShaderSource> stages;
    for (const QString& file : description.getFiles())
        stages.push_back(ShaderSource::assemble(file, description.getMacros(), overrides));
    return stages;
}

} // namespace

Program::Program(const ProgramDesc& description, const ShaderOverrides& overrides)
    : Program(assembleStages(description, overrides))
{
    m_hasOverrides = !overrides.empty();
}

Program::Program(const std::vector<ShaderSource>& stages)
{
    const GLuint name = m_handle.name();
    QStringList files;
    for (const ShaderSource& stage : stages) {
        glAttachShader(name, compileShader(stage).name());
        files << stage.files.first();
    }
    glLinkProgram(name);
    checkStatus(GL_LINK_STATUS, name, glGetProgramiv, glGetProgramInfoLog, files);

    GLint count = 0;
    glGetProgramiv(name, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; ++i) {
        std::array<char, 128> uniform{};
        glGetActiveUniformName(name, i, uniform.size(), nullptr, uniform.data());
        m_locations[uniform.data()] = glGetUniformLocation(name, uniform.data());
    }
}

void Program::set(const Uniform& uniform) const
{
    if (const auto found = m_locations.find(uniform.name); found != m_locations.end())
        std::visit(UniformSetter{found->second}, uniform.value);
    if (m_hasOverrides && glGetError() != GL_NO_ERROR) {
        const QString cause = QString("OpenGL refused the uniform %1. Is it declared with the right type?")
                                  .arg(QString::fromLatin1(uniform.name));
        throw ShaderError{{.cause = cause}, {}, cause};
    }
}

} // namespace shadowlab
