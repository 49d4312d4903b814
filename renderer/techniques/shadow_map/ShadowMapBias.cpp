#include "renderer/techniques/shadow_map/ShadowMapBias.h"

#include "renderer/frame/SceneDraws.h"
#include "renderer/techniques/shadow_map/ShadowMapSettings.h"

namespace shadowlab {
namespace {

enum class Wall { None, Thin, Thick };

/// A thick wall is a solid through which the default bias does not reach.
Wall findWall(const RenderContext& context, const RayScene& rays, glm::vec3 direction)
{
    const Segment ray{context.scene.camera.position, direction * context.bounds.diagonal()};
    const std::optional<Hit> caster = rays.firstCaster(ray), inner = rays.firstSurface(ray);
    if (!caster || !inner)
        return caster ? Wall::Thin : Wall::None;

    const std::optional<Hit> outer =
        rays.firstCaster({inner->position - inner->normal * inner->tolerance, ray.direction});
    if (!inner->isFrontFace || !outer || outer->isFrontFace)
        return Wall::Thin;

    // A greater distance is more likely the next room.
    constexpr float minThicknessInTexels = 6, maxThicknessFraction = 0.1f;
    const float fraction =
        glm::dot(inner->position - outer->position, inner->normal) / context.scene.subjectBounds().diagonal();
    return fraction * float(context[setting::mapSize]) > minThicknessInTexels && fraction < maxThicknessFraction
               ? Wall::Thick
               : Wall::Thin;
}

bool isCameraInThinRoomLitFromOutside(const RenderContext& context, const Light& light)
{
    // Most scenes fail this test, which needs no BVH.
    const glm::vec3 eye = context.scene.camera.position;
    const auto isOverhead = [&](const Object& object) {
        const Bounds box = isCaster(object) ? object.bounds(context.scene.time) : Bounds();
        return box.max.y > eye.y && box.contains({eye.x, box.max.y, eye.z});
    };
    if (!context.bounds.contains(eye) || std::ranges::none_of(context.scene.objects, isOverhead))
        return false;

    const std::shared_ptr<const RayScene> rays = context.caches.rays->prepare(context.scene);
    if (light.type != Light::Type::Directional && !rays->firstCaster({eye, light.towardsLight(eye)}))
        return false;
    // Some of the horizontal rays may leave by a window or a door.
    constexpr int rayCount = 8, maxOpeningCount = 3;
    std::vector<Wall> walls{findWall(context, *rays, {0, 1, 0})};
    for (int i = 0; i < rayCount; ++i)
        walls.push_back(findWall(context, *rays, rotateAboutY({1, 0, 0}, 360.f * float(i) / rayCount)));
    return walls.front() != Wall::None && std::ranges::count(walls, Wall::None) <= maxOpeningCount &&
           std::ranges::contains(walls, Wall::Thin);
}

} // namespace

ShadowMapBias selectBias(const RenderContext& context, const Light& light)
{
    const Settings& settings = context.state.settings;
    const bool isSetByUser = settings.isChanged(setting::mapBias) || settings.isChanged(setting::mapSlopeBias) ||
                             settings.isChanged(setting::mapNormalOffset);
    if (isSetByUser || !isCameraInThinRoomLitFromOutside(context, light))
        return {float(settings[setting::mapBias]), float(settings[setting::mapSlopeBias]),
                float(settings[setting::mapNormalOffset])};
    // A 2 × 2 filter reads one texel from the point. The offset covers that and the casters' shift, on a diagonal.
    return {.slopeScaled = -1, .normalOffset = 2.5f, .sealsRoom = true};
}

} // namespace shadowlab
