#pragma once

#include "renderer/frame/RenderContext.h"
#include "renderer/rays/AreaLightSampling.h"

namespace shadowlab {

struct TracedVisibility {
    SharedLazy<SharedImage> image; ///< As traceVisibility() gives it. It is traced only if a pass reads it.
    int sampleCount = 0;           ///< For each pixel and area light, so far.
    bool fromCache = false;
};

/// The shadow rays' results for this frame. They are cached while nothing moves. If the caches are progressive, each
/// frame adds a few samples.
TracedVisibility traceNextSamples(const RenderContext& context);

} // namespace shadowlab
