#include "renderer/scene/TextureAlpha.h"

#include <QImage>

#include <algorithm>

namespace shadowlab {
namespace {

int wrapIndex(double index, int count, Wrap wrap)
{
    const auto modulo = [&](int period) { return std::clamp(int(glm::mod(index, double(period))), 0, period - 1); };
    if (wrap == Wrap::Repeat)
        return modulo(count);
    if (wrap == Wrap::Mirror)
        return std::min(modulo(2 * count), 2 * count - 1 - modulo(2 * count));
    return int(std::clamp(index, 0.0, count - 1.0));
}

/// `texel` is from the bottom left.
float readAlpha(const QImage& image, glm::ivec2 texel)
{
    return float(image.constScanLine(image.height() - 1 - texel.y)[4 * texel.x + 3]) / 255;
}

bool hasAlpha(const MaterialTexture& texture)
{
    return texture && texture.image->hasAlphaChannel();
}

} // namespace

float sampleAlpha(const MaterialTexture& texture, glm::vec2 uv)
{
    if (!hasAlpha(texture) || !std::isfinite(uv.x + uv.y))
        return 1;
    const QImage& image = *texture.image;
    const glm::dvec2 position = glm::dvec2(uv) * glm::dvec2(image.width(), image.height()) - 0.5;
    const glm::vec2 weight = texture.isNearest ? glm::round(glm::fract(position)) : glm::fract(position);
    const auto read = [&](int right, int up) {
        return readAlpha(image, {wrapIndex(std::floor(position.x) + right, image.width(), texture.wrapS),
                                 wrapIndex(std::floor(position.y) + up, image.height(), texture.wrapT)});
    };
    return glm::mix(glm::mix(read(0, 0), read(1, 0), weight.x), glm::mix(read(0, 1), read(1, 1), weight.x), weight.y);
}

AlphaRangeGrid::AlphaRangeGrid(const MaterialTexture& texture) : m_texture(texture)
{
    if (!hasAlpha(texture)) {
        m_total = {1, 1};
        return;
    }
    constexpr int maxCellsPerSide = 64;
    const glm::ivec2 imageSize(texture.image->width(), texture.image->height());
    m_size = glm::min(imageSize, maxCellsPerSide);
    m_cells.resize(std::size_t(m_size.x) * m_size.y);
    for (glm::ivec2 texel(0); texel.y < imageSize.y; ++texel.y) {
        for (texel.x = 0; texel.x < imageSize.x; ++texel.x) {
            const glm::ivec2 cell = texel * m_size / imageSize;
            const float alpha = readAlpha(*texture.image, texel);
            m_cells[std::size_t(cell.y) * m_size.x + cell.x].add({alpha, alpha});
        }
    }
    for (const AlphaRange cell : m_cells)
        m_total.add(cell);
}

AlphaRange AlphaRangeGrid::getRange(glm::vec2 minUv, glm::vec2 maxUv) const
{
    if (m_cells.empty())
        return m_total;
    // The margin of one texel is for bilinear filtering.
    const glm::dvec2 margin = 1.0 / glm::dvec2(m_texture.image->width(), m_texture.image->height());
    const glm::dvec2 first = glm::floor((glm::dvec2(minUv) - margin) * glm::dvec2(m_size));
    const glm::dvec2 count = glm::floor((glm::dvec2(maxUv) + margin) * glm::dvec2(m_size)) - first + 1.0;
    if (constexpr double maxCellCount = 1024; !(count.x * count.y <= maxCellCount))
        return m_total;

    AlphaRange range;
    for (int y = 0; y < int(count.y); ++y)
        for (int x = 0; x < int(count.x); ++x)
            range.add(m_cells[std::size_t(wrapIndex(first.y + y, m_size.y, m_texture.wrapT)) * m_size.x +
                              wrapIndex(first.x + x, m_size.x, m_texture.wrapS)]);
    return range;
}

} // namespace shadowlab
