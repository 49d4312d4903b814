// Distributed ray tracing (Cook, Porter and Carpenter 1984): visibility is the fraction of unoccluded shadow rays.

#include "renderer/rays/AreaLightSampling.h"

#include <glm/gtc/constants.hpp>

#include <ranges>

namespace shadowlab {
namespace {

/// A Vogel spiral with its radii in bit-reversed order, so that every prefix is stratified.
std::array<glm::vec2, raysPerPenumbra> makeDiscSamples()
{
    std::array<glm::vec2, raysPerPenumbra> points{};
    for (int i = 0; i < raysPerPenumbra; ++i) {
        int seed = 0;
        for (int bit = 1; bit < raysPerPenumbra; bit *= 2)
            seed = 2 * seed + int((i & bit) != 0);
        const float angle = glm::two_pi<float>() * float(i) / glm::golden_ratio<float>();
        points[i] = std::sqrt((float(seed) + 0.5f) / raysPerPenumbra) * glm::vec2(std::cos(angle), std::sin(angle));
    }
    return points;
}

/// Appends to `rays` the samples of the light's disc in `range` that are above the surface's tangent plane.
void addRaysToDisc(std::vector<Segment>& rays, const Segment& toCentre, glm::vec3 normal, const Light& light,
                   glm::ivec2 pixel, RayRange range)
{
    static const std::array points = makeDiscSamples();
    const float angle = glm::two_pi<float>() * glm::fract(glm::dot(glm::vec2(pixel), {0.7548777f, 0.5698403f}));
    const glm::mat2 rotation(std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle));

    const float length = glm::length(toCentre.direction);
    const glm::vec3 along = toCentre.direction / length;
    const glm::vec3 across =
        glm::normalize(glm::cross(along, std::abs(along.y) < 0.9f ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0)));
    const float radius = light.radius * (light.type == Light::Type::Directional ? length : 1);
    const glm::mat2x3 disc = radius * glm::mat2x3(across, glm::cross(along, across)) * rotation;
    for (int i = range.first; i < range.end; ++i)
        if (const glm::vec3 direction = toCentre.direction + disc * points[i]; glm::dot(direction, normal) > 0)
            rays.push_back({toCentre.origin, direction});
}

} // namespace

std::vector<float> computeLightVisibility(const RayScene& rays, std::span<const std::optional<Hit>> hits,
                                          const Light& light, glm::ivec2 firstPixel, RayRange range)
{
    const int raysPerPixel = light.radius > 0 ? range.end - range.first : 1;
    std::vector<float> visibilities(hits.size());
    std::vector<Segment> segments;
    std::vector<int> pixelIndices;
    segments.reserve(hits.size());
    for (const auto& [i, hit] : std::views::enumerate(hits)) {
        const std::optional<Segment> toCentre = hit ? rays.makeShadowRayIfFacing(*hit, light) : std::nullopt;
        if (!toCentre)
            continue;
        if (light.radius == 0)
            segments.push_back(*toCentre);
        else if (rays.isTriviallyUnoccluded(*hit, light))
            visibilities[i] = float(raysPerPixel);
        else
            addRaysToDisc(segments, *toCentre, hit->normal, light, firstPixel + glm::ivec2(i, 0), range);
        pixelIndices.resize(segments.size(), int(i));
    }
    for (const auto& [pixelIndex, isUnoccluded] : std::views::zip(pixelIndices, rays.testUnoccluded(segments)))
        visibilities[pixelIndex] += float(bool(isUnoccluded));
    for (float& visibility : visibilities)
        visibility /= float(raysPerPixel);
    return visibilities;
}

} // namespace shadowlab
