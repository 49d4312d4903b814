#pragma once

#include <glm/glm.hpp>

#include <vector>

namespace shadowlab {

/// A flat convex polygon.
using Polygon = std::vector<glm::vec3>;

/// The part on the plane's positive side (Sutherland and Hodgman 1974).
Polygon clipPolygon(const Polygon& polygon, glm::vec4 plane);

/// The polygon's triangles, three corners each.
std::vector<glm::vec3> triangulateFan(const Polygon& polygon);

inline float evaluatePlane(glm::vec4 plane, glm::vec3 point)
{
    return glm::dot(plane, glm::vec4(point, 1));
}

} // namespace shadowlab
