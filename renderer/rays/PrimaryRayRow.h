#pragma once

#include "renderer/scene/Camera.h"

#include <vector>

namespace shadowlab {

/// The eye's rays through one row of pixels. They change linearly along it, so only its two ends are unprojected.
class PrimaryRayRow {
public:
    /// Rows count from the top, and a whole number is the row's centre.
    PrimaryRayRow(const ViewProjection& camera, glm::ivec2 size, float row) : m_width(float(size.x))
    {
        const float v = 1 - (row + 0.5f) / float(size.y);
        m_left = camera.rayThrough({0, v});
        m_right = camera.rayThrough({1, v});
    }

    Segment rayThrough(float column) const
    {
        const float u = (column + 0.5f) / m_width;
        return {m_left.origin + u * (m_right.origin - m_left.origin), glm::mix(m_left.direction, m_right.direction, u)};
    }

    std::vector<Segment> all() const
    {
        std::vector<Segment> rays(static_cast<std::size_t>(m_width));
        for (std::size_t column = 0; column < rays.size(); ++column)
            rays[column] = rayThrough(float(column));
        return rays;
    }

private:
    float m_width;
    Segment m_left{}, m_right{};
};

} // namespace shadowlab
