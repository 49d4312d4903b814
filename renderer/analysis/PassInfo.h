#pragma once

#include "renderer/frame/FramePlan.h"

namespace shadowlab {

struct ShaderFile {
    QString name;
    QString text; ///< Before preprocessing.
};

/// What the inspector shows of a pass, beside its state and its OpenGL calls. It needs no OpenGL context.
struct PassInfo {
    std::vector<ShaderFile> shaders; ///< Each stage, followed by what it includes.
    QStringList defines;
    /// One table of the numbers and vectors that its shaders declare, and then each matrix.
    /// Per-draw uniforms have the first draw call's values.
    std::vector<Readout> uniforms;
    QStringList reads, writes; ///< One line for each buffer or texture.

    static PassInfo fromPass(const Pass& pass);
};

} // namespace shadowlab
