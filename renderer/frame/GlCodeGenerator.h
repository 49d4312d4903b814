#pragma once

#include "renderer/frame/Pass.h"

namespace shadowlab {

/// The C++ and OpenGL calls that a student would write for one pass. They leave three things to the reader:
/// buildProgram(), which compiles and links, the vertex arrays, and textures that are loaded from images.
struct GlCode {
    QString once;      ///< Creates the render target and the programs.
    QString eachFrame; ///< Sets the state, the samplers and the uniforms, and draws.

    /// Draws after the first `maxDraws` are only counted.
    static GlCode fromPass(const Pass& pass, std::size_t maxDraws = 8);

    QString text() const { return once + '\n' + eachFrame; }
};

} // namespace shadowlab
