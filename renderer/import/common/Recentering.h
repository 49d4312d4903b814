#pragma once

#include <glm/glm.hpp>

#include <cmath>
#include <limits>

namespace shadowlab {

/// A double-precision axis-aligned bounding box that ignores non-finite points.
struct DoubleBounds {
    glm::dvec3 min{std::numeric_limits<double>::max()};
    glm::dvec3 max{std::numeric_limits<double>::lowest()};

    void add(glm::dvec3 point)
    {
        if (std::isfinite(point.x + point.y + point.z)) {
            min = glm::min(min, point);
            max = glm::max(max, point);
        }
    }

    double diagonal() const { return min.x <= max.x ? glm::distance(min, max) : 0; }

    /// The offset to subtract before converting to float: the centre if the box is far from the origin, otherwise zero.
    glm::dvec3 computeLocalOrigin() const
    {
        const glm::dvec3 centre = (min + max) / 2.0;
        return glm::length(centre) > 8 * diagonal() ? centre : glm::dvec3(0);
    }
};

} // namespace shadowlab
