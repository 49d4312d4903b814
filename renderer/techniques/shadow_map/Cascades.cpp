// Cascaded shadow maps: a pixel's footprint grows with its distance from the camera (perspective aliasing), so each
// slice of the view gets a map of its own.

#include "renderer/techniques/shadow_map/Cascades.h"

#include "renderer/techniques/shadow_map/FitCriteria.h"
#include "renderer/techniques/shadow_map/ShadowMapSettings.h"

#include <glm/gtx/component_wise.hpp>

namespace shadowlab {
namespace {

/// The number of maps that follow the camera, or 0 for one that is fitted to the casters.
int selectCascadeCount(const LightFrustum& fitted, const RenderContext& context, const Light& light)
{
    if (fitted.isCube() || context[fitted.perspective ? setting::mapFov : setting::mapWidth] > 0)
        return 0;
    const MapFit fit = context[setting::mapFit];
    const float scale = fitted.perspective ? glm::distance(light.position, context.scene.camera.target) : 1;
    const bool isTooWide =
        fit != MapFit::Casters && isTooWideForView(context, light, scale * glm::compMax(fitted.high - fitted.low));
    const bool followsView = isTooWide || fit == MapFit::Visible;

    const MapCascades choice = context[setting::mapCascades];
    const int count = choice != MapCascades::Auto ? int(choice) : isTooWide ? 4 : 1;
    if (count == 1)
        return fit == MapFit::Visible ? 1 : 0;
    return followsView || !fitted.perspective ? count : 0;
}

/// The distances from the camera between which the scene lies. They are rounded to powers of √2 and 2, so that texel
/// sizes stay constant while the camera moves a little.
std::pair<float, float> computeCascadeDepthRange(const RenderContext& context)
{
    const Camera& camera = context.scene.camera;
    float farthest = camera.nearPlane;
    for (const glm::vec3 corner : context.bounds.corners())
        farthest = std::max(farthest, glm::distance(corner, camera.position));
    const float to = std::min(std::exp2(std::ceil(2 * std::log2(farthest)) / 2), camera.farPlane);
    // The distance is halved, since off the view axis a point's depth is less than its distance.
    const float nearest = std::max({context.bounds.distanceTo(camera.position) / 2, camera.nearPlane, to / 4000});
    return {std::min(std::max(std::exp2(std::floor(std::log2(nearest))), camera.nearPlane), to / 2), to};
}

/// The practical split scheme (Zhang and others 2006) blends uniform and logarithmic splits. Logarithmic splits alone
/// match perspective, but make the first cascade too small.
float computeSplitDistance(float from, float to, float fraction, float blend)
{
    return glm::mix(glm::mix(from, to, fraction), from * std::pow(to / from, fraction), blend);
}

/// With a distant far plane, the uniform part of that scheme would spread the first cascade far past the camera's
/// target. This limit moves in coarse steps.
float getMaxSplitDistance(const Camera& camera, int cascadeIndex)
{
    return std::exp2(std::ceil(std::log2(glm::distance(camera.position, camera.target))) + 1 + 2 * float(cascadeIndex));
}

/// The centre and the half size of a square that holds the sphere, on the cross-section of a perspective frustum. The
/// size changes with the sphere's distance, so it is rounded up to coarse steps.
std::pair<glm::vec2, float> projectSphere(glm::vec3 centreInView, float radius)
{
    const float distance = -centreInView.z;
    if (distance < 1.1f * radius)
        return {{}, std::numeric_limits<float>::infinity()};
    Bounds projected;
    for (const glm::vec3 corner : Bounds{centreInView - radius, centreInView + radius}.corners())
        projected.add(corner / -corner.z);
    return {projected.centre(), std::exp2(std::ceil(3 * std::log2(glm::compMax(projected.size()) / 2)) / 3)};
}

/// A square around the slice's bounding sphere, which unlike a tight box keeps its size as the camera turns.
Cascade fitCascade(float from, float to, const LightFrustum& fitted, const RenderContext& context)
{
    const glm::mat4& projection = context.camera.clipFromView;
    const float squaredCornerTangent =
        1 / (projection[0][0] * projection[0][0]) + 1 / (projection[1][1] * projection[1][1]);
    const float centreDistance = std::min((from + to) / 2 * (1 + squaredCornerTangent), to);
    const float radius = std::sqrt((to - centreDistance) * (to - centreDistance) + to * to * squaredCornerTangent);
    const glm::vec3 inView =
        transformPoint(fitted.viewFromWorld[0], context.camera.pointAt({0.5f, 0.5f}, centreDistance));
    auto [centre, halfSize] = fitted.perspective ? projectSphere(inView, radius) : std::pair(glm::vec2(inView), radius);

    const auto size = float(context[setting::mapSize]);
    halfSize *= 1.02f + 4 / size; // For snapping, and for a filter's outer taps.
    if (const float fittedHalfSize = glm::compMax(fitted.high - fitted.low) / 2; halfSize >= fittedHalfSize)
        return {(fitted.low + fitted.high) / 2.f - fittedHalfSize, (fitted.low + fitted.high) / 2.f + fittedHalfSize,
                from, to};

    if (const float texel = 2 * halfSize / size; context[setting::mapSnap])
        centre = glm::round(centre / texel) * texel;
    return {centre - halfSize, centre + halfSize, from, to};
}

} // namespace

void splitIntoCascades(LightFrustum& frustum, const RenderContext& context, const Light& light)
{
    const int count = selectCascadeCount(frustum, context, light);
    if (count == 0)
        return;
    const bool isAutomatic =
        context[setting::mapCascades] == MapCascades::Auto && !context.state.settings.isChanged(setting::mapSplit);
    const auto [from, to] = computeCascadeDepthRange(context);
    float start = std::min(context.scene.camera.nearPlane, from);
    for (int i = 1; i <= count; ++i) {
        const float fraction = float(i) / float(count);
        float end = computeSplitDistance(from, to, fraction, float(context[setting::mapSplit]));
        if (isAutomatic)
            end = std::min(end, std::max(getMaxSplitDistance(context.scene.camera, i - 1),
                                         computeSplitDistance(from, to, fraction, 1)));
        frustum.cascades.push_back(fitCascade(std::exchange(start, end), end, frustum, context));
    }
    frustum.viewFromWorld.resize(count, glm::mat4(frustum.viewFromWorld[0]));
    frustum.low = frustum.cascades[0].low;
    frustum.high = frustum.cascades[0].high;
    frustum.cameraPlane = -glm::transpose(context.camera.viewFromWorld)[2];
    if (count == 1)
        frustum.cascades.clear();
}

int selectCascade(const LightFrustum& frustum, glm::vec3 world)
{
    const glm::vec3 inView = transformPoint(frustum.viewFromWorld[0], world);
    const glm::vec2 position = frustum.perspective ? inView / -inView.z : inView;
    const float distance = glm::dot(frustum.cameraPlane, glm::vec4(world, 1));
    const auto containsPoint = [&](const Cascade& cascade) {
        return distance < cascade.to && position == glm::clamp(position, cascade.low, cascade.high);
    };
    return int(std::find_if(frustum.cascades.begin(), frustum.cascades.end() - 1, containsPoint) -
               frustum.cascades.begin());
}

Uniforms getCascadeUniforms(const LightFrustum& frustum)
{
    glm::mat4 columns(0), tints(0);
    for (int i = 0; i < 4; ++i) {
        tints[i] = glm::vec4(cascadeTints[i], 1);
        // An unused column stays zero, and a far distance of 0 is never selected.
        if (i < frustum.faces()) {
            const Cascade& cascade = frustum.cascades[i];
            columns[i] = {(frustum.low - cascade.low) / (cascade.high - cascade.low),
                          1 / frustum.getRelativeTexelWidth(i), cascade.to};
        }
    }
    return {{"cascadeCount", frustum.faces()},
            {"cascades", columns},
            {"cameraPlane", frustum.cameraPlane},
            {"cascadeTints", tints}};
}

} // namespace shadowlab
