#pragma once

#include "renderer/frame/Pass.h"

namespace shadowlab {

/// Sets all of OpenGL's state that a PipelineState describes, so that nothing is left over from an earlier pass.
void applyState(const PipelineState& state);
void applyCulling(Face culled);

/// Sets the viewport, and clears that part of the bound framebuffer.
void applyViewportAndClear(const RenderTarget& target, const Clear& clear);

/// Draws from the bound buffers. `first` and `count` are in indices.
void drawElements(Primitive primitive, std::size_t first, std::size_t count);

} // namespace shadowlab
