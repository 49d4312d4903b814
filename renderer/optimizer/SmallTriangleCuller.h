#pragma once

#include "renderer/scene/Geometry.h"

#include <array>
#include <span>

namespace shadowlab {

/// Where a mesh's vertices fall among a target's pixel centres, and so which of its triangles may cover one.
class SmallTriangleCuller {
public:
    /// The most triangles to ask about at once.
    static constexpr std::size_t batchSize = 8192;
    static constexpr std::size_t getBatchCount(std::size_t count) { return (count + batchSize - 1) / batchSize; }

    /// The driver's vertices may lie `margin` pixels from these.
    void project(std::span<const glm::vec3> positions, const glm::mat4& clipFromModel, glm::ivec2 size, float margin);
    /// The corners of those triangles that may cover a pixel centre. It overwrites `triangles`.
    Indices selectCovering(std::span<Index> triangles, const Index* corners) const;
    /// Moves those whose box holds a pixel centre between `low` and `high` to the start, and returns them.
    std::span<Index> partitionOverlapping(std::span<Index> triangles, const Index* corners, glm::vec2 low,
                                          glm::vec2 high) const;
    /// In pixels, with centres at whole numbers.
    glm::vec2 projectToPixel(glm::vec3 position) const;
    float margin() const { return m_margin; }

private:
    using Span [[gnu::vector_size(8)]] = std::int16_t;

    Span getPixelSpan(const Index* corners) const;
    /// Marks those of the triangles at these places that miss every one of the 2 × 2 centres at their box's corner.
    void markMisses(std::span<Index> triangles, std::span<const Index> candidates, const Index* corners) const;

    struct Point {
        Span span;       ///< The first pixel centre at or after it, then minus the last one at or before it.
        glm::vec2 pixel; ///< In pixels, with centres at whole numbers. Not a number behind the eye.
    };
    std::vector<Point> m_points;
    glm::mat4 m_clipFromModel{1};
    glm::vec2 m_size{0};
    float m_margin = 0;
};

} // namespace shadowlab
