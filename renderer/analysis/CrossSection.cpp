#include "renderer/analysis/CrossSection.h"

#include "renderer/analysis/ExecutedFrame.h"
#include "renderer/frame/SceneDraws.h"

namespace shadowlab {
namespace {

std::vector<CrossSection::Outline> intersectObjects(const PlaneBasis& basis, const Scene& scene)
{
    std::vector<CrossSection::Outline> outlines;
    for (const Object& object : scene.objects) {
        if ((!isSurface(object) && !isCaster(object)) || !intersectsBox(basis, object.bounds(scene.time)))
            continue;
        const Topology& mesh = object.mesh().topology;
        const glm::dmat4 worldFromModel = object.worldFromModel(object.mesh(), scene.time);
        const auto toWorld = [&](Index point) {
            return glm::dvec3(worldFromModel * glm::dvec4(mesh.points[point], 1));
        };
        for (Polyline& line : intersectTriangles(basis, mesh.corners, toWorld))
            outlines.push_back({std::move(line), object.casts});
    }
    return outlines;
}

Polyline intersectNearPlane(const PlaneBasis& basis, const ViewProjection& camera)
{
    const std::array<glm::vec3, 8> corners = camera.corners();
    const std::vector<Polyline> lines =
        intersectTriangles(basis, Indices{0, 1, 3, 0, 3, 2}, [&](Index i) { return glm::dvec3(corners[i]); });
    return lines.empty() ? Polyline() : lines.front();
}

} // namespace

bool intersectsBox(const PlaneBasis& basis, const Bounds& box)
{
    return std::abs(glm::dot(glm::dvec3(box.centre()) - basis.origin, basis.normal())) <=
           0.5001 * glm::dot(glm::dvec3(box.size()), glm::abs(basis.normal()));
}

CrossSection intersectScene(const ExecutedFrame& frame, const Probe& probe)
{
    const Scene& scene = frame.context.scene;
    const glm::vec3 point = probe.surface ? probe.position : probe.pin;
    const glm::vec3 toEye = scene.camera.position - point, toLight = frame.light().towardsLight(point);

    CrossSection section{.basis = PlaneBasis::fromDirections(point, toEye, toLight), .probe = probe};
    section.isLightDirectional = frame.light().type == Light::Type::Directional;
    section.eye = section.basis.flatten(scene.camera.position);
    section.light = section.basis.flatten(point + toLight * (section.isLightDirectional ? glm::length(toEye) : 1));
    const Segment shadowRay = frame.rays.shadowRay({.position = point}, frame.light());
    if (const std::optional<Hit> first = frame.rays.firstCasterFromLight({shadowRay.at(1), -shadowRay.direction}))
        section.lightRayEnd = section.basis.flatten(first->position);

    section.nearPlane = intersectNearPlane(section.basis, frame.context.camera);
    const float depth = std::abs(transformPoint(frame.context.camera.viewFromWorld, point).z);
    section.eyeRayStart = section.eye * (1 - scene.camera.nearPlane / std::max(depth, scene.camera.nearPlane));
    section.outlines = intersectObjects(section.basis, scene);
    return section;
}

} // namespace shadowlab
