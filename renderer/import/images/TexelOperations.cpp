#include "renderer/import/images/TexelOperations.h"

#include <glm/gtx/component_wise.hpp>

#include <algorithm>
#include <span>

namespace shadowlab {
namespace {

std::span<const glm::u8vec4> getTexels(const QImage& image)
{
    return {reinterpret_cast<const glm::u8vec4*>(image.constBits()), std::size_t(image.sizeInBytes() / 4)};
}

glm::vec4 readNearestTexel(const QImage& image, int x, int y, QSize gridSize)
{
    const std::size_t column = (2 * std::size_t(x) + 1) * image.width() / gridSize.width() / 2;
    const std::size_t row = (2 * std::size_t(y) + 1) * image.height() / gridSize.height() / 2;
    return glm::vec4(getTexels(image)[row * image.width() + column]) / 255.f;
}

std::vector<glm::vec4> sampleTexels(const QImage& image)
{
    // A prime count does not alias with patterns whose period is a power of two.
    const QSize gridSize = image.size().boundedTo({127, 127});
    std::vector<glm::vec4> samples;
    for (int y = 0; y < gridSize.height(); ++y)
        for (int x = 0; x < gridSize.width(); ++x)
            samples.push_back(readNearestTexel(image, x, y, gridSize));
    return samples;
}

/// The sum of the colours in the 3 × 3 neighbourhood that differ from `key`, with their count in w.
glm::dvec4 sumUnkeyedNeighbors(const QImage& image, int x, int y, glm::u8vec3 key)
{
    const auto texels = getTexels(image);
    const int width = image.width(), height = image.height();
    glm::dvec4 sum(0);
    for (int row = std::max(y - 1, 0); row <= std::min(y + 1, height - 1); ++row)
        for (int column = std::max(x - 1, 0); column <= std::min(x + 1, width - 1); ++column)
            if (const glm::u8vec3 color = texels[std::size_t(row) * width + column]; color != key)
                sum += glm::dvec4(color, 1);
    return sum;
}

} // namespace

bool hasBinaryAlpha(const QImage& image)
{
    if (!image.hasAlphaChannel())
        return false;
    const auto computeFraction = [texels = getTexels(image)](int minAlpha, int maxAlpha) {
        const auto isInRange = [&](glm::u8vec4 texel) { return texel.a >= minAlpha && texel.a <= maxAlpha; };
        return double(std::ranges::count_if(texels, isInRange)) / double(texels.size());
    };
    return computeFraction(32, 223) < 0.15 && computeFraction(128, 255) > 0.01;
}

bool isNormalMap(const QImage& image)
{
    std::vector<glm::vec4> samples = sampleTexels(image);
    // Baking tools leave the unused parts of an atlas black or transparent.
    std::erase_if(samples, [](glm::vec4 texel) { return texel.a == 0 || glm::compMax(glm::vec3(texel)) < 0.05f; });
    const auto normalCount = std::ranges::count_if(samples, [](glm::vec4 texel) {
        const glm::vec3 normal = 2.f * glm::vec3(texel) - 1.f;
        const bool isGray = glm::compMax(normal) - glm::compMin(normal) < 0.2f;
        return !isGray && normal.z > 0 && std::abs(glm::length(normal) - 1) < 0.25f;
    });
    return double(normalCount) > 0.8 * double(samples.size());
}

glm::vec4 computeMeanTexel(const QImage& image)
{
    const std::vector<glm::vec4> samples = sampleTexels(image);
    return std::ranges::fold_left(samples, glm::vec4(0), std::plus()) / float(samples.size());
}

QImage combineImages(const SharedImage& first, const QImage& second,
                     const std::function<glm::vec4(glm::vec4, glm::vec4)>& combine)
{
    const QSize size = first ? first->size().expandedTo(second.size()) : second.size();
    QImage result(size, QImage::Format_RGBA8888);
    if (result.isNull())
        throw std::bad_alloc();
    auto* output = reinterpret_cast<glm::u8vec4*>(result.bits());
    for (int y = 0; y < size.height(); ++y) {
        for (int x = 0; x < size.width(); ++x) {
            const glm::vec4 texel = combine(first ? readNearestTexel(*first, x, y, size) : glm::vec4(1),
                                            readNearestTexel(second, x, y, size));
            *output++ = glm::clamp(texel, 0.f, 1.f) * 255.f + 0.5f;
        }
    }
    return result;
}

bool applyColorKey(QImage& image, glm::u8vec3 key)
{
    glm::dvec4 total(0);
    for (const glm::u8vec3 color : getTexels(image))
        if (color != key)
            total += glm::dvec4(color, 1);
    if (total.w == double(getTexels(image).size()))
        return false;

    const QImage source = image;
    image = source.convertToFormat(QImage::Format_RGBA8888);
    auto* texel = reinterpret_cast<glm::u8vec4*>(image.bits());
    for (int y = 0; y < source.height(); ++y) {
        for (int x = 0; x < source.width(); ++x, ++texel) {
            if (glm::u8vec3(*texel) != key)
                continue;
            // Magnification reads the neighbours, and the coarse mipmap levels read the whole image.
            const glm::dvec4 neighbors = sumUnkeyedNeighbors(source, x, y, key);
            const glm::dvec4 sum = neighbors.w > 0 ? neighbors : total;
            *texel = {glm::dvec3(sum) / std::max(sum.w, 1.0), 0};
        }
    }
    return true;
}

} // namespace shadowlab
