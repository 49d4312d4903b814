#pragma once

#include "renderer/frame/RenderContext.h"

namespace shadowlab {

/// Blends the translucent surfaces over the finished image, with one pass for each light. They cast no shadow. They
/// receive one from a lookup pass among `opaquePasses`, since only a shadow map can test a point that is not in the
/// depth buffer.
Passes buildTranslucentPasses(const RenderContext& context, const Passes& opaquePasses);

} // namespace shadowlab
