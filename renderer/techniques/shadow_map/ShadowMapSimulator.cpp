#include "renderer/techniques/shadow_map/ShadowMapSimulator.h"

#include <glm/gtx/component_wise.hpp>

namespace shadowlab {
namespace {

/// What the depth pass would write for this surface, with its polygon offset.
float computeStoredDepth(const ShadowMap& map, int face, const Hit& hit, double slopeBias)
{
    const glm::dvec4 plane = toTexturePlane(map, face, hit.position, hit.normal);
    const double slope = glm::compMax(glm::abs(glm::dvec2(plane))) / std::max(std::abs(plane.z), 1e-30);

    // The offset is added to the rasterizer's own depth, before that is made linear.
    ShadowMap nonlinear = map;
    nonlinear.isLinear = false;
    const double depth =
        nonlinear.toDepth(getLightDistance(map, face, hit.position)) + slopeBias * slope / map.image.size.x;
    return depth >= 1 ? 1 : map.toDepth(nonlinear.toDistance(float(std::max(depth, 0.0))));
}

} // namespace

ShadowMapSimulator::ShadowMapSimulator(const ExecutedFrame& frame, const ShadowMapUsage& usage, glm::vec3 point,
                                       glm::vec3 normal)
    : m_frame(frame), m_usage(usage), m_trialState(frame.state()),
      m_trialContext(m_trialState, frame.context.caches, "trial", frame.context.size), m_point(point), m_normal(normal)
{
}

float ShadowMapSimulator::computeVisibility(const SettingChanges& changes, Quantization quantization)
{
    m_trialState.settings = m_frame.state().settings;
    SuggestedFix{.settings = changes}.applyTo(m_trialState);
    return simulate(quantization, 1);
}

bool ShadowMapSimulator::isRobustResult(bool lit, const SettingChanges& changes)
{
    // The slope factors cover the rasterizer's subpixel rounding.
    const auto isClear = [lit](float visibility) { return std::abs(visibility - float(lit)) < 0.4f; };
    return isClear(computeVisibility(changes)) && isClear(simulate(Quantization::AsStored, lit ? 0.7 : 2.5));
}

float ShadowMapSimulator::simulate(Quantization quantization, double slopeFactor)
{
    const ShadowMap map = m_usage.buildMap(m_trialContext);
    const auto isOnMap = [&](glm::ivec2 texel) {
        return map.image.cube || texel == glm::clamp(texel, glm::ivec2(0), map.image.size - 1);
    };
    const glm::vec3 point = applyNormalOffset(map, m_point, m_normal);
    const ShadowMapCoord coord = ShadowMapCoord::fromWorld(map, point);
    const float distance = getLightDistance(map, coord.face, point);

    // A projector lights nothing outside its frustum.
    const bool isProjector = map.use == FrustumUse::Projector;
    if ((map.frustum.perspective && distance <= 0) || (isProjector && !isOnMap(coord.texel())))
        return isProjector ? 0 : 1;

    const double step = getDepthStep(map), slopeBias = slopeFactor * map.texelBias.slopeScaled;
    float visibility = 0;
    for (const Tap& tap : getTaps(coord, !map.isColor() && map.filter != MapFilter::Nearest)) {
        const std::optional<Hit> hit = traceTexel(m_frame.rays, map, coord.face, tap.texel);
        float stored = hit && isOnMap(tap.texel) ? computeStoredDepth(map, coord.face, *hit, slopeBias) : 1;
        if (quantization == Quantization::AsStored && stored < 1)
            stored = float(std::round(stored / step) * step);
        visibility += distance <= computeShadowThresholdDistance(map, coord.face, stored) ? tap.weight : 0;
    }
    return visibility;
}

float getDepthStep(const ShadowMap& map)
{
    // Whatever the format, the shader compares floats, which have 24 bits near 1.
    const int bitCount = map.image.format == Format::R8                          ? 8
                         : map.image.format == Format::Depth16 || map.packedCopy ? 16
                                                                                 : 24;
    return 1.f / float((1 << bitCount) - 1);
}

} // namespace shadowlab
