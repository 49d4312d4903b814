#pragma once

#include "renderer/frame/RenderContext.h"

namespace shadowlab {

/// An 8-bit stencil buffer stores a count of 256 as 0, which would be taken for light. These passes count the faces of
/// `counting` again in floats, and write a 1 into the stencil buffer where it wrapped to 0.
Passes buildStencilOverflowPasses(const RenderContext& context, const Pass& counting);

} // namespace shadowlab
