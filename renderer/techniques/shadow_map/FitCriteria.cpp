#include "renderer/techniques/shadow_map/FitCriteria.h"

#include "renderer/frame/SceneDraws.h"

namespace shadowlab {
namespace {

bool isBoxOrFlat(const Topology::Part& part)
{
    constexpr Index boxTriangleCount = 12;
    return (part.isSolid() && part.triangleCount <= boxTriangleCount) || part.bounds.size().y == 0;
}

} // namespace

std::vector<glm::vec3> collectCasterHullPoints(const RenderContext& context)
{
    // With more objects, their boxes' corners are nearly as tight as their convex hulls, and far fewer.
    constexpr std::size_t maxConvexHullCount = 32;
    const bool usesBoxes = context.scene.objects.size() > maxConvexHullCount;

    std::vector<glm::vec3> points;
    for (const Object& object : context.scene.objects) {
        if (!isCaster(object) || object.mesh().bounds.empty())
            continue;
        const glm::mat4 worldFromModel = object.worldFromModel(object.mesh(), context.scene.time);
        const auto box = object.mesh().bounds.corners();
        for (const glm::vec3 point : usesBoxes ? std::span<const glm::vec3>(box) : std::span(object.mesh().hull))
            points.push_back(transformPoint(worldFromModel, point));
    }
    return points.empty() ? context.bounds.corners() | std::ranges::to<std::vector>() : points;
}

std::optional<Bounds> findCastersOnGround(const Scene& scene, const Light& light)
{
    const Topology::Part* groundPart = nullptr;
    const Object* groundObject = nullptr;
    Bounds ground;
    for (const Object& object : scene.objects | std::views::filter(isCaster)) {
        for (const Topology::Part& part : object.mesh().topology.parts | std::views::filter(isBoxOrFlat)) {
            // The filter by size spares most parts their transform.
            if (part.bounds.diagonal() < object.mesh().bounds.diagonal() / 2)
                continue;
            if (const Bounds box = part.bounds.transformed(object.worldFromModel(object.mesh(), scene.time));
                box.diagonal() > ground.diagonal())
                std::tie(groundPart, groundObject, ground) = std::tuple(&part, &object, box);
        }
    }
    if (!groundPart || light.towardsLight(ground.max).y <= 0)
        return std::nullopt;

    Bounds casters;
    for (const Object& object : scene.objects | std::views::filter([](const Object& any) { return !any.backdrop; })) {
        Bounds inModel;
        for (const Topology::Part& part : object.mesh().topology.parts)
            if (&object != groundObject || &part != groundPart)
                inModel.add(part.bounds);
        const Bounds box = inModel.transformed(object.worldFromModel(object.mesh(), scene.time));
        if (!box.empty() && box.centre().y < ground.max.y)
            return std::nullopt; // The ground may shadow it.
        if (isCaster(object))
            casters.add(box);
    }
    constexpr float minGroundRatio = 8;
    return !casters.empty() && ground.diagonal() > minGroundRatio * casters.diagonal() ? std::optional(casters)
                                                                                       : std::nullopt;
}

bool isTooWideForView(const RenderContext& context, const Light& light, float width)
{
    const Camera& camera = context.scene.camera;
    const float viewDistance = glm::distance(camera.position, camera.target);
    // Round a near lamp, the camera sees casters in every direction from it.
    const bool isDirectional = light.type == Light::Type::Directional;
    if (!isDirectional && glm::distance(light.position, camera.target) < 1.5f * viewDistance)
        return false;

    // At twice the view distance, a texel covers about two pixels. The minimum width keeps a table-top scene from
    // switching whenever the camera comes close, short of the ratio at which no shadow would be recognizable.
    constexpr float minWidth = 40, maxWidthRatio = 30;
    const float widthRatio = isDirectional ? 2 : 4;
    return width > std::clamp(minWidth, widthRatio * viewDistance, maxWidthRatio * viewDistance);
}

} // namespace shadowlab
