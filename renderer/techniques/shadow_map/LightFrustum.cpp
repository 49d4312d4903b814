#include "renderer/techniques/shadow_map/LightFrustum.h"

#include "renderer/frame/SceneDraws.h"
#include "renderer/techniques/shadow_map/FitCriteria.h"
#include "renderer/techniques/shadow_map/ShadowMapSettings.h"

#include <glm/gtx/component_wise.hpp>

namespace shadowlab {
namespace {

/// tan(55°). Beyond that angle from its axis, one map's texels are coarser than a cube map's.
constexpr float maxSingleMapTangent = 1.43f;
/// In degrees: the widest frustum that is fitted for a point light when cube maps are off.
constexpr float maxPointLightFov = 120;
/// The cross-section is this many times the casters' extent, so that their outlines stay off the border.
constexpr float shadowMargin = 1.06f;
/// A projector's margin is larger, so that its slide is visible around the casters.
constexpr float projectorMargin = 1.3f;
/// In texels, both sides together: room for a 2 × 2 filter on each.
constexpr int filterMargin = 4;
/// A fitted cross-section is at most this much longer than wide, so that its texels stay nearly square.
constexpr float maxFittedAspect = 2;
/// If clipping to a spot light's cone leaves a longer strip than this, the whole cone is used.
constexpr float maxClippedAspect = 4;
/// The fitted planes are padded by these fractions of the depth range and of the far distance, against rounding.
constexpr float rangePadding = 0.02f, distancePadding = 0.002f;
/// A perspective map spends its precision near the light, so a fitted near plane is at least far / this.
constexpr float maxFarToNearRatio = 2000;

/// In x and y where the points project onto the frustum's cross-section, and in z their distance in front of the light.
Bounds getLightSpaceBounds(std::span<const glm::vec3> points, const LightFrustum& frustum)
{
    constexpr float unbounded = 1e6f;
    Bounds bounds;
    for (const glm::vec3 point : points) {
        const glm::vec3 inView = transformPoint(frustum.viewFromWorld[0], point);
        const float distance = -inView.z;
        if (frustum.perspective && distance <= 0)
            bounds.add(Bounds{{-unbounded, -unbounded, 0}, {unbounded, unbounded, 0}});
        else
            bounds.add({glm::vec2(inView) / (frustum.perspective ? distance : 1), distance});
    }
    return bounds;
}

glm::mat4 makeLightView(const Light& light, std::span<const glm::vec3> casters, const Bounds& scene)
{
    if (light.type == Light::Type::Directional)
        return makeViewMatrix(light.handle(Bounds::around(casters).centre(), scene.diagonal()), light.direction);
    if (light.type == Light::Type::Spot)
        return makeViewMatrix(light.position, light.target - light.position);

    // Aim at the centre of the directions to the casters, which accounts for their angular sizes.
    Bounds directions;
    for (const glm::vec3 point : casters)
        directions.add(normalizeOrZero(point - light.position));
    return makeViewMatrix(light.position, directions.centre());
}

/// The distance at which the rays through the points reach the floor, or `limit` if that is nearer.
float getFloorDistance(std::span<const glm::vec3> points, const Light& light, const glm::mat4& viewFromWorld,
                       float floorHeight, float limit)
{
    float distance = 0;
    for (const glm::vec3 point : points) {
        const glm::vec3 fromLight = -light.towardsLight(point);
        if (fromLight.y >= 0)
            return limit;
        const glm::vec3 onFloor = point + fromLight * ((floorHeight - point.y) / fromLight.y);
        distance = std::max(distance, -transformPoint(viewFromWorld, onFloor).z);
    }
    return std::min(distance, limit);
}

/// Sets `low` and `high`. `casters` is from getLightSpaceBounds().
void fitFrustumExtents(LightFrustum& frustum, const RenderContext& context, const Light& light, const Bounds& casters,
                       FrustumUse use)
{
    const bool isProjector = use == FrustumUse::Projector;
    const int blurWidth = usesMoments(context[setting::mapFilter]) ? context[setting::mapKernel] : 0;
    const float margin = isProjector
                             ? projectorMargin
                             : shadowMargin + float(filterMargin + blurWidth) / float(context[setting::mapSize]);
    const float minExtent = 1e-6f * (frustum.perspective ? 1 : casters.max.z); // For a caster that is a point.
    const float longSide = std::max(glm::compMax(glm::vec2(casters.size())), minExtent);
    const glm::vec2 halfSize =
        glm::max(glm::vec2(casters.size()), longSide / (isProjector ? 1 : maxFittedAspect)) * margin / 2.f;
    frustum.low = glm::vec2(casters.centre()) - halfSize;
    frustum.high = glm::vec2(casters.centre()) + halfSize;

    const bool isSpot = light.type == Light::Type::Spot;
    const float coneTangent = std::tan(glm::radians(isSpot ? light.fov : maxPointLightFov) / 2);
    const auto userHalfSize = float(frustum.perspective ? std::tan(glm::radians(context[setting::mapFov]) / 2)
                                                        : context[setting::mapWidth] / 2);
    const glm::vec2 clippedLow = glm::max(frustum.low, -coneTangent), clippedHigh = glm::min(frustum.high, coneTangent);
    const glm::vec2 clippedSize = clippedHigh - clippedLow;
    const bool isClippedToStrip =
        glm::compMin(clippedSize) <= std::max(glm::compMax(clippedSize) / maxClippedAspect, 0.f);
    if (isSpot && (isProjector || (isClippedToStrip && userHalfSize == 0))) {
        frustum.low = -(frustum.high = glm::vec2(coneTangent));
    } else if (userHalfSize > 0) {
        frustum.low = -(frustum.high = glm::vec2(userHalfSize));
    } else if (frustum.perspective) {
        frustum.low = clippedLow;
        frustum.high = clippedHigh;
    }

    const glm::vec2 litExtent(isSpot ? coneTangent : std::numeric_limits<float>::max());
    frustum.missesCasters = glm::compMin(glm::max(glm::vec2(casters.min), -litExtent) - frustum.low) < 0 ||
                            glm::compMax(glm::min(glm::vec2(casters.max), litExtent) - frustum.high) > 0;
}

/// Sets the fitted distances of a single map. The lower bounds keep them positive when the scene is behind the light.
void fitDepthRange(LightFrustum& frustum, const RenderContext& context, const Light& light,
                   std::span<const glm::vec3> casterPoints, const Bounds& casters, FrustumUse use)
{
    const glm::mat4& view = frustum.viewFromWorld[0];
    frustum.sceneFar =
        std::max(getLightSpaceBounds(context.bounds.corners(), frustum).max.z, context.bounds.diagonal() / 100);

    // A receiver beyond the far plane is still shadowed, so long shadows need not spend the map's precision.
    const float shadowLimit = std::min(frustum.sceneFar, casters.max.z + casters.size().z);
    const auto beamCorners =
        ViewProjection{view, frustum.makeProjection(frustum.sceneFar / 100, frustum.sceneFar)}.corners();
    const float floorDistance =
        use == FrustumUse::Projector
            ? getFloorDistance(std::span(beamCorners).first(4), light, view, context.bounds.min.y, frustum.sceneFar)
            : getFloorDistance(casterPoints, light, view, context.bounds.min.y, shadowLimit);
    frustum.fittedNear = casters.min.z;
    frustum.fittedFar = std::max({casters.max.z, floorDistance, frustum.sceneFar / 1000});
}

bool needsCubeMap(const RenderContext& context, const Light& light, const Bounds& casters)
{
    if (light.type == Light::Type::Directional || context[setting::mapCube] != MapCube::Auto)
        return light.type != Light::Type::Directional && context[setting::mapCube] == MapCube::On;
    const bool isNarrowSpot =
        light.type == Light::Type::Spot && std::tan(glm::radians(light.fov) / 2) <= maxSingleMapTangent;
    const float casterTangent = glm::compMax(glm::max(glm::vec2(casters.max), -glm::vec2(casters.min)));
    return !isNarrowSpot && context[setting::mapFov] == 0 && casterTangent > maxSingleMapTangent;
}

void fitCubeMap(LightFrustum& frustum, const RenderContext& context, const Light& light,
                std::span<const glm::vec3> casterPoints)
{
    // OpenGL's orientation of the six faces.
    const std::array<glm::vec3, 6> forward{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
    const std::array<glm::vec3, 6> up{{{0, -1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0}, {0, -1, 0}}};
    frustum.viewFromWorld.clear();
    for (int face = 0; face < 6; ++face)
        frustum.viewFromWorld.push_back(glm::translate(glm::lookAt({}, forward[face], up[face]), -light.position));

    // A face measures distance along its own axis.
    const auto getAxisDistance = [&](glm::vec3 point) { return glm::compMax(glm::abs(point - light.position)); };
    const auto getFarthest = [&](const Bounds& box) {
        return std::max(getAxisDistance(box.min), getAxisDistance(box.max));
    };
    const float farthestCaster = getFarthest(Bounds::around(casterPoints));
    frustum.sceneFar = (1 + rangePadding) * getFarthest(context.bounds);
    frustum.fittedNear = farthestCaster / 2;
    for (const Object& object : context.scene.objects)
        if (const Bounds box = object.bounds(context.scene.time); isCaster(object) && !box.empty())
            frustum.fittedNear =
                std::min(frustum.fittedNear, getAxisDistance(glm::clamp(light.position, box.min, box.max)));
    // As for a single map, the far plane lies the casters' depth range beyond them, for the receivers.
    frustum.fittedFar = std::min(frustum.sceneFar, 2 * farthestCaster - frustum.fittedNear);
}

/// Whether a frustum that is aimed at the camera's target serves better than a cube map. It misses what is beside or
/// behind the light, so the camera must not see the light.
bool shouldAimAtView(const RenderContext& context, const Light& light)
{
    const glm::vec4 inClip = context.camera.clipFromWorld() * light.homogeneous();
    const float cubeFaceWidth = 2 * glm::distance(light.position, context.scene.camera.target);
    return light.type == Light::Type::Point && context[setting::mapCube] == MapCube::Auto &&
           context[setting::mapFit] != MapFit::Casters && isTooWideForView(context, light, cubeFaceWidth) &&
           glm::compMax(glm::abs(glm::vec2(inClip))) > inClip.w;
}

/// A wide frustum around the camera's view, for cascades to divide. It moves in coarse steps, against shimmer.
void aimAtView(LightFrustum& frustum, const RenderContext& context, const Light& light)
{
    constexpr float directionSteps = 4, halfAngle = 75, minNearFraction = 1.f / 16;
    const glm::vec3 toTarget = context.scene.camera.target - light.position;
    frustum.viewFromWorld = {makeViewMatrix(light.position, glm::round(glm::normalize(toTarget) * directionSteps))};
    frustum.low = -(frustum.high = glm::vec2(std::tan(glm::radians(halfAngle))));
    frustum.fittedNear = minNearFraction * std::exp2(std::floor(std::log2(glm::length(toTarget))));
    frustum.fittedFar = frustum.sceneFar =
        std::max(getLightSpaceBounds(context.bounds.corners(), frustum).max.z, 2 * frustum.fittedNear);
}

/// Pads the fitted distances, and takes them as the planes unless the user has set those.
void setClippingPlanes(LightFrustum& frustum, const RenderContext& context)
{
    constexpr float maxNearPadding = 0.1f; // A fraction of its distance, since precision falls with it.
    const float padding = rangePadding * (frustum.fittedFar - frustum.fittedNear) + distancePadding * frustum.fittedFar;
    frustum.fittedFar += padding;
    frustum.fittedNear = std::max({frustum.fittedNear - padding, (1 - maxNearPadding) * frustum.fittedNear,
                                   frustum.fittedFar / maxFarToNearRatio});
    frustum.sceneFar = std::max(frustum.sceneFar, frustum.fittedFar);

    // The factors keep the planes in order and the projection finite in floats, whatever the user sets.
    const auto userNear = float(context[setting::mapNear]), userFar = float(context[setting::mapFar]);
    frustum.farPlane = std::max(userFar > 0 ? userFar : frustum.fittedFar, 1.01f * userNear);
    frustum.nearPlane = userNear > 0 ? std::max(userNear, 1e-7f * frustum.farPlane)
                                     : std::min(frustum.fittedNear, 0.999f * frustum.farPlane);
}

} // namespace

float LightFrustum::getRelativeTexelWidth(int face) const
{
    return cascades.empty() ? 1 : (cascades[face].high.x - cascades[face].low.x) / (high.x - low.x);
}

glm::mat4 LightFrustum::makeProjection(float nearDistance, float farDistance, std::size_t face) const
{
    const float scale = perspective ? nearDistance : 1;
    const glm::vec2 from = (cascades.empty() ? low : cascades[face].low) * scale;
    const glm::vec2 to = (cascades.empty() ? high : cascades[face].high) * scale;
    return perspective ? glm::frustum(from.x, to.x, from.y, to.y, nearDistance, farDistance)
                       : glm::ortho(from.x, to.x, from.y, to.y, nearDistance, farDistance);
}

LightFrustum fitLightFrustum(const RenderContext& context, const Light& light, FrustumUse use)
{
    const bool mayIgnoreGround = use == FrustumUse::Shadows && context[setting::mapFit] != MapFit::Casters;
    const std::optional<Bounds> onGround = mayIgnoreGround ? findCastersOnGround(context.scene, light) : std::nullopt;
    const std::vector<glm::vec3> casterPoints =
        onGround ? onGround->corners() | std::ranges::to<std::vector>() : collectCasterHullPoints(context);
    LightFrustum frustum{{makeLightView(light, casterPoints, context.bounds)}, light.type != Light::Type::Directional};
    const Bounds casters = getLightSpaceBounds(casterPoints, frustum);

    if (use == FrustumUse::Projector || !needsCubeMap(context, light, casters)) {
        fitFrustumExtents(frustum, context, light, casters, use);
        fitDepthRange(frustum, context, light, casterPoints, casters, use);
    } else if (shouldAimAtView(context, light)) {
        aimAtView(frustum, context, light);
    } else {
        fitCubeMap(frustum, context, light, casterPoints);
    }
    setClippingPlanes(frustum, context);
    return frustum;
}

} // namespace shadowlab
