#pragma once

#include "renderer/scene/Bounds.h"

#include <vector>

namespace shadowlab {

/// Returns a small set of points within `bounds` whose convex hull tightly encloses `points`.
std::vector<glm::vec3> findHull(const std::vector<glm::vec3>& points, const Bounds& bounds);

} // namespace shadowlab
