// The hull is a k-DOP: the bounding box clipped by support planes. It is computed in a unit cube, so that elongated
// meshes are enclosed as tightly as round ones.

#include "renderer/scene/ConvexHull.h"

#include "renderer/scene/Polygon.h"

#include <glm/gtx/component_wise.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <ranges>

namespace shadowlab {
namespace {

/// Corners are quantized to this many steps, so that those of adjacent faces compare equal.
constexpr float steps = 4096;

/// Spread over all directions, about 22° apart.
std::vector<glm::vec3> makePlaneNormals()
{
    constexpr std::array tangents{-1.f, -0.414f, 0.f, 0.414f, 1.f};
    std::vector<glm::vec3> all;
    for (const auto& [x, y, z] : std::views::cartesian_product(tangents, tangents, tangents))
        if (glm::compMax(glm::abs(glm::vec3(x, y, z))) == 1)
            all.push_back(glm::normalize(glm::vec3(x, y, z)));
    return all;
}

/// Planes with all the points on their positive side. Six of them are the cube's own.
std::vector<glm::vec4> computeSupportPlanes(const std::vector<glm::vec3>& points, const Bounds& bounds)
{
    const std::vector<glm::vec3> outwards = makePlaneNormals();
    const glm::vec3 size = glm::max(bounds.size(), std::numeric_limits<float>::min());
    std::vector<float> extents(outwards.size(), std::numeric_limits<float>::lowest());
    for (const glm::vec3 point : points) {
        const glm::vec3 inCube = (point - bounds.min) / size;
        for (std::size_t i = 0; i < extents.size(); ++i)
            extents[i] = std::max(extents[i], glm::dot(outwards[i], inCube));
    }
    std::vector<glm::vec4> planes;
    for (const auto& [direction, distance] : std::views::zip(outwards, extents)) {
        const bool isAxis = glm::compMax(glm::abs(direction)) == 1;
        planes.emplace_back(-direction, isAxis ? glm::compMax(direction) : distance + 2 / steps);
    }
    return planes;
}

/// The polygon that remains of `plane` after clipping by the other `planes`.
Polygon buildHullFace(glm::vec4 plane, const std::vector<glm::vec4>& planes)
{
    const glm::vec3 normal(plane), centre = -plane.w * normal;
    const glm::vec3 across = 4.f * glm::normalize(glm::cross(normal, {1, 2, 3})), up = glm::cross(normal, across);
    Polygon face{centre + across, centre + up, centre - across, centre - up};
    for (const glm::vec4 other : planes)
        if (other != plane)
            face = clipPolygon(face, other);
    return face;
}

} // namespace

std::vector<glm::vec3> findHull(const std::vector<glm::vec3>& points, const Bounds& bounds)
{
    if (points.size() <= 512)
        return points;
    const std::vector<glm::vec4> planes = computeSupportPlanes(points, bounds);
    std::vector<glm::vec3> hull;
    for (const glm::vec4 plane : planes) {
        for (const glm::vec3 inCube : buildHullFace(plane, planes)) {
            const glm::vec3 corner = glm::mix(bounds.min, bounds.max, glm::round(inCube * steps) / steps);
            if (!std::ranges::contains(hull, corner))
                hull.push_back(corner);
        }
    }
    return hull;
}

} // namespace shadowlab
