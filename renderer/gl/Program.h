#pragma once

#include "renderer/gl/Handle.h"
#include "renderer/gl/ProgramDesc.h"
#include "renderer/gl/ShaderSource.h"
#include "renderer/gl/Uniform.h"

#include <QStringList>

#include <map>
#include <string>

namespace shadowlab {

/// A linked GLSL program.
class Program {
public:
    /// Each stage is given by the extension of its first file. Both throw ShaderError with the driver's log.
    explicit Program(const std::vector<ShaderSource>& stages);
    Program(const ProgramDesc& description, const ShaderOverrides& overrides);

    void use() const { glUseProgram(m_handle.name()); }
    bool has(std::string_view uniform) const { return m_locations.contains(uniform); }
    /// The program must be in use. A uniform that it does not read is ignored.
    void set(const Uniform& uniform) const;

private:
    static void release(GLuint name) { glDeleteProgram(name); }

    Handle<release> m_handle{glCreateProgram()};
    bool m_hasOverrides = false;
    std::map<std::string, GLint, std::less<>> m_locations;
};

} // namespace shadowlab
