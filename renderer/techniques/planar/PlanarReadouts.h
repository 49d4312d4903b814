#pragma once

#include "renderer/frame/FramePlan.h"
#include "renderer/frame/RenderContext.h"

namespace shadowlab {

/// A planar frame's FramePlan::techniqueData, if it has a plane.
struct PlanarShadowData {
    glm::mat4 firstShadowMatrix;
};

/// Adds what a student is told: each plane's matrix, the technique's limit, and what the stencil values mean.
void addPlanarReadouts(FramePlan& plan, const RenderContext& context);

} // namespace shadowlab
