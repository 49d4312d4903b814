#include "renderer/techniques/planar/PlanarProjectionMatrix.h"

#include "renderer/frame/SceneDraws.h"
#include "renderer/techniques/planar/PlanarSettings.h"

namespace shadowlab {
namespace {

glm::vec4 getPlaneEquation(const Object& object, double time, const Light& light)
{
    const glm::dmat4 worldFromModel = object.worldFromModel(object.mesh(), time);
    const glm::dvec3 normal = glm::normalize(glm::cross(glm::dvec3(worldFromModel[2]), glm::dvec3(worldFromModel[0])));
    const glm::vec4 plane(normal, -glm::dot(normal, glm::dvec3(worldFromModel[3])));
    return glm::dot(plane, light.homogeneous()) < 0 ? -plane : plane;
}

} // namespace

glm::mat4 PlanarReceiver::getShadowMatrix(const RenderContext& context, const Object& caster) const
{
    const Light& light = context.scene.lights[lightIndex];
    if (context[setting::planarProjection] == PlanarProjection::Exact)
        return makePlanarShadowMatrix(plane, light.homogeneous());
    const glm::vec3 direction = normalizeOrZero(light.towardsLight(caster.bounds(context.scene.time).centre()));
    return makePlanarShadowMatrix(plane, {direction, 0});
}

std::vector<PlanarReceiver> findPlanarReceivers(const RenderContext& context, std::size_t lightIndex)
{
    std::vector<PlanarReceiver> receivers;
    for (const Object& object : context.scene.objects)
        if (object.isPlane() && isSurface(object))
            receivers.push_back({object, lightIndex,
                                 getPlaneEquation(object, context.scene.time, context.scene.lights[lightIndex]),
                                 receivers.empty() ? QString() : QString("-%1").arg(receivers.size() + 1)});
    return receivers;
}

} // namespace shadowlab
