#pragma once

#include "renderer/frame/RenderContext.h"

namespace shadowlab {

TextureDesc getAntialiasedImage(const RenderContext& context);

/// Supersampling, which suits every technique. `passes` have drawn the context's image with one sample a pixel. These
/// repeat them at other positions within the pixel, into buffers of their own, and resolve the samples into
/// getAntialiasedImage(). The context's own buffers stay exact.
Passes buildAntialiasingPasses(const RenderContext& context, const Passes& passes);

} // namespace shadowlab
