#pragma once

#include "renderer/scene/Geometry.h"

#include <functional>
#include <span>

namespace shadowlab {

/// A plane with an orthonormal 2D coordinate system.
struct PlaneBasis {
    glm::dvec3 origin{0}, right{1, 0, 0}, up{0, 1, 0};

    /// The plane that contains both directions. `up` is closest to world Y, and `leftDirection` points left.
    static PlaneBasis fromDirections(glm::dvec3 origin, glm::dvec3 leftDirection, glm::dvec3 other);

    glm::dvec3 normal() const { return glm::cross(right, up); }
    glm::vec2 flatten(glm::dvec3 world) const
    {
        return {glm::dot(world - origin, right), glm::dot(world - origin, up)};
    }
    glm::dvec3 toWorld(glm::dvec2 point) const { return origin + point.x * right + point.y * up; }
};

/// It is closed if it ends where it starts.
using Polyline = std::vector<glm::vec2>;

/// Intersects the plane with the triangles, and joins adjacent segments. `transformVertex` returns a vertex in world
/// space. Each polyline has the front of its triangles on its right.
std::vector<Polyline> intersectTriangles(const PlaneBasis& basis, std::span<const Index> corners,
                                         const std::function<glm::dvec3(Index)>& transformVertex);

} // namespace shadowlab
