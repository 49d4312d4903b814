#include "renderer/scene/ProceduralTextures.h"

#include "renderer/core/Lazy.h"

#include <QImage>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/packing.hpp>

#include <array>
#include <map>
#include <ranges>

namespace shadowlab {
namespace {

SharedLazy<SharedImage> makeLazyTexture(glm::vec4 (*colorAt)(glm::vec2 uv), int side,
                                        QImage::Format format = QImage::Format_RGBX8888)
{
    return lazily([=]() -> SharedImage {
        auto image = std::make_shared<QImage>(side, side, format);
        for (int y = 0; y < side; ++y) {
            auto* row = reinterpret_cast<glm::u8vec4*>(image->scanLine(side - 1 - y));
            for (int x = 0; x < side; ++x)
                row[x] = glm::packUnorm<glm::uint8>(colorAt((glm::vec2(x, y) + 0.5f) / float(side)));
        }
        return image;
    });
}

/// 1 on lines at whole numbers, fading to 0 at `halfWidth` from them.
float nearGridLine(glm::vec2 point, float halfWidth)
{
    const glm::vec2 distance = glm::abs(point - glm::round(point));
    return 1 - glm::smoothstep(0.4f * halfWidth, halfWidth, std::min(distance.x, distance.y));
}

glm::vec4 tileColor(glm::vec2 uv)
{
    // Pale and low in contrast, so that no tile can be taken for a shadow.
    const glm::ivec2 tile(uv * 10.f);
    const glm::vec3 stone = (tile.x + tile.y) % 2 ? glm::vec3(1, 0.97, 0.91) : glm::vec3(0.93, 0.89, 0.82);
    return {glm::mix(stone, glm::vec3(0.78, 0.74, 0.68), nearGridLine(uv * 10.f, 0.018f)), 1};
}

glm::vec4 latticeColor(glm::vec2 uv)
{
    const float slats = nearGridLine(glm::vec2(uv.x + uv.y, uv.x - uv.y) * 4.f, 0.2f);
    return {0.8, 0.6, 0.38, std::max(slats, nearGridLine(uv, 0.07f))};
}

/// A rose window, with one white pane at the top to show which way up it is.
glm::vec4 slideColor(glm::vec2 uv)
{
    const std::array<glm::vec3, 6> glass{
        {{1, 0.35, 0.3}, {1, 0.65, 0.2}, {1, 0.95, 0.35}, {0.35, 0.95, 0.5}, {0.3, 0.75, 1}, {0.8, 0.5, 1}}};
    const glm::vec2 centred = uv * 2.f - 1.f;
    const float ring = glm::length(centred) * 3.2f;
    const float sector = (std::atan2(centred.x, centred.y) / glm::two_pi<float>() + 1) * 12 + 0.5f;
    const bool plain = ring < 1 || ring > 3 || (ring > 2 && int(sector) == 12);
    const glm::vec3 pane = plain ? glm::vec3(1, 0.97, 0.88) : glass[(int(sector) + 3 * int(ring)) % 6];
    const float toSpoke = ring < 1 || ring > 3 ? 0.5f : (sector - std::round(sector)) * ring / 2;
    const float toRing = ring < 0.5f || ring > 3.5f ? 0.5f : ring;
    return {pane * (1 - 0.75f * nearGridLine({toRing, std::min(std::abs(toSpoke), 0.5f)}, 0.05f)), 1};
}

const std::map<QString, SharedLazy<SharedImage>>& patternTable()
{
    static const std::map<QString, SharedLazy<SharedImage>> table{
        {"lattice", makeLazyTexture(latticeColor, 512, QImage::Format_RGBA8888)},
        {"slide", makeLazyTexture(slideColor, 512)},
        {"tiles", makeLazyTexture(tileColor, 1024)}};
    return table;
}

} // namespace

QStringList patternNames()
{
    return patternTable() | std::views::keys | std::ranges::to<QStringList>();
}

SharedImage builtInPattern(const QString& name)
{
    const auto found = patternTable().find(name);
    return found == patternTable().end() ? nullptr : found->second->get();
}

} // namespace shadowlab
