#pragma once

#include "renderer/scene/Light.h"
#include "renderer/techniques/shadow_volume/Silhouette.h"

namespace shadowlab {

// Depth complexity is the number of volumes that hold a point, and so its stencil count.

/// About the highest count in one mesh's volume: how often its silhouette winds around a ray from the light.
int estimateDepthComplexity(const Mesh& mesh, glm::vec4 light, const std::vector<SilhouetteEdge>& silhouette);

/// Whether the counts of the casters that one ray from the light may pass through can add up to `threshold`.
/// Each caster is given by its bounds in world space and its own depth complexity.
bool mayReachDepthComplexity(const Light& light, const std::vector<std::pair<Bounds, int>>& casters, int threshold);

} // namespace shadowlab
