#pragma once

#include "renderer/frame/Pass.h"
#include "renderer/gl/Program.h"

namespace shadowlab {

/// The value of every component, by the uniform's name.
using ConstantUniforms = std::map<std::string_view, float>;

/// llvmpipe checks the bounds of a uniform at every read in a fragment shader, which costs more than Phong lighting.
/// These programs read the fragment shader's uniforms in the vertex shader instead, and pass them on as flat varyings.
/// A draw call's uniform that is zero becomes a constant, so that a matte material compiles with no highlight.
/// So does the default shininess.
class UniformHoisting {
public:
    /// Null if the program has a geometry shader, or text other than the built-in files.
    const Program* findProgram(const Pass& pass, const DrawCall& draw);

private:
    std::map<std::pair<ProgramDesc, ConstantUniforms>, Program> m_programs;
};

} // namespace shadowlab
