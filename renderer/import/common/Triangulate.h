#pragma once

#include "renderer/scene/Geometry.h"

#include <span>

namespace shadowlab {

/// Triangulates a convex or concave polygon by ear clipping, preserving its winding. `positions[i]` is the position of
/// `vertices[i]`. Appends three elements of `vertices` to `indices` for each triangle.
void triangulate(std::span<const glm::dvec3> positions, std::span<const Index> vertices, Indices& indices);

} // namespace shadowlab
