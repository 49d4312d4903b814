#pragma once

#include "renderer/scene/Material.h"

#include <vector>

namespace shadowlab {

/// The alpha that the GPU reads from mipmap level 0, with the texture's wrap modes and filter.
float sampleAlpha(const MaterialTexture& texture, glm::vec2 uv);

/// Starts empty.
struct AlphaRange {
    float min = 1, max = 0;

    void add(AlphaRange other) { *this = {glm::min(min, other.min), glm::max(max, other.max)}; }
    AlphaRange operator*(AlphaRange other) const { return {min * other.min, max * other.max}; }
};

/// Bounds a texture's alpha over a rectangle of texture coordinates, in constant time.
class AlphaRangeGrid {
public:
    explicit AlphaRangeGrid(const MaterialTexture& texture);

    /// Conservative: the true range may be narrower.
    AlphaRange getRange(glm::vec2 minUv, glm::vec2 maxUv) const;

private:
    MaterialTexture m_texture;
    glm::ivec2 m_size{0};
    std::vector<AlphaRange> m_cells;
    AlphaRange m_total;
};

} // namespace shadowlab
