#pragma once

#include <glm/glm.hpp>

#include <array>
#include <limits>
#include <span>

namespace shadowlab {

/// An axis-aligned box. It starts empty.
struct Bounds {
    glm::vec3 min{std::numeric_limits<float>::max()};
    glm::vec3 max{std::numeric_limits<float>::lowest()};

    static Bounds around(std::span<const glm::vec3> points);

    void add(glm::vec3 point)
    {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    void add(const Bounds& other)
    {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    bool empty() const { return min.x > max.x; }
    glm::vec3 size() const { return empty() ? glm::vec3(0) : max - min; }
    glm::vec3 centre() const { return empty() ? glm::vec3(0) : (min + max) / 2.f; }
    float diagonal() const { return float(glm::length(glm::dvec3(size()))); }
    /// Zero for a point inside.
    float distanceTo(glm::vec3 point) const { return glm::distance(point, glm::clamp(point, min, max)); }
    bool contains(glm::vec3 point) const { return point == glm::clamp(point, min, max); }

    /// Bit 0 of the index picks the side in x, bit 1 in y and bit 2 in z.
    std::array<glm::vec3, 8> corners() const;
    Bounds transformed(const glm::mat4& matrix) const;
};

inline glm::vec3 transformPoint(const glm::mat4& matrix, glm::vec3 point)
{
    return matrix * glm::vec4(point, 1);
}

/// The largest scale factor among the matrix's three axes.
inline float getMaxAxisScale(const glm::mat3& axes)
{
    return glm::max(glm::length(axes[0]), glm::max(glm::length(axes[1]), glm::length(axes[2])));
}

/// Like transformPoint, with the perspective divide.
inline glm::vec3 projectPoint(const glm::mat4& matrix, glm::vec3 point)
{
    const glm::vec4 projected = matrix * glm::vec4(point, 1);
    return glm::vec3(projected) / projected.w;
}

} // namespace shadowlab
