#pragma once

#include "renderer/rays/AreaLightSampling.h"

namespace shadowlab {

/// Traces a primary ray through each pixel's centre, and shadow rays from the hit to each light. Channel i of the image
/// is the visibility of light i, from 0 to 255. `accumulated` is the result of the rays before `range`.
SharedImage traceVisibility(const RayScene& rays, const ViewProjection& camera, std::span<const Light> lights,
                            glm::ivec2 size, RayRange range = {}, const SharedImage& accumulated = {});

} // namespace shadowlab
