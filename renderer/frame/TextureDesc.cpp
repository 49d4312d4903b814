#include "renderer/frame/TextureDesc.h"

#include "renderer/scene/Bounds.h"

namespace shadowlab {

PixelRect PixelRect::around(std::span<const glm::vec4> points, glm::ivec2 target)
{
    Bounds box;
    for (const glm::vec4 point : points)
        if (point.w > 0)
            box.add(glm::vec3(point) / point.w);
    if (box.empty())
        return {};

    // A point behind the eye opens the box on each side whose plane it lies beyond (Blinn 1996).
    glm::vec2 low = box.min, high = box.max;
    for (const glm::vec4 point : points) {
        for (int axis = 0; axis < 2 && point.w <= 0; ++axis) {
            low[axis] = point[axis] < box.min[axis] * point.w ? -1 : low[axis];
            high[axis] = point[axis] > box.max[axis] * point.w ? 1 : high[axis];
        }
    }
    const glm::vec2 size = target;
    const auto toPixel = [&](glm::vec2 point, float margin) {
        return glm::ivec2(glm::clamp((point + 1.f) * size / 2.f + margin, glm::vec2(0), size));
    };
    return {toPixel(low, -1), toPixel(high, 2) - toPixel(low, -1)};
}

PixelRect PixelRect::united(const PixelRect& other) const
{
    if (empty() || other.empty())
        return empty() ? other : *this;
    const glm::ivec2 low = glm::min(origin, other.origin);
    return {low, glm::max(origin + size, other.origin + other.size) - low};
}

RenderTarget RenderTarget::fromTexture(const TextureDesc& image, int cubeFace)
{
    return isDepthFormat(image.format) ? RenderTarget{.depth = image, .cubeFace = cubeFace}
                                       : RenderTarget{.colors = {image}, .cubeFace = cubeFace};
}

std::vector<TextureDesc> RenderTarget::images() const
{
    std::vector<TextureDesc> all = colors;
    if (depth)
        all.push_back(*depth);
    return all;
}

} // namespace shadowlab
