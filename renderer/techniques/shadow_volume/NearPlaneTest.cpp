#include "renderer/techniques/shadow_volume/NearPlaneTest.h"

#include "renderer/scene/Polygon.h"

#include <algorithm>

namespace shadowlab {
namespace {

using BoundingPlanes = std::vector<glm::dvec4>;

/// The pyramid from the light to the near plane's rectangle: only what is in it can shadow that rectangle (Everitt and
/// Kilgard 2002). Its planes are positive inside.
BoundingPlanes buildOcclusionPyramid(const Light& light, const ViewProjection& camera)
{
    // A little larger, so that rounding errs on the safe side.
    const float distance = camera.nearDistance();
    const auto getNearPlanePoint = [&](float u, float v) { return glm::dvec3(camera.pointAt({u, v}, distance)); };
    const std::array corners{getNearPlanePoint(-0.05f, -0.05f), getNearPlanePoint(1.05f, -0.05f),
                             getNearPlanePoint(1.05f, 1.05f), getNearPlanePoint(-0.05f, 1.05f)};
    const glm::dvec3 centre = getNearPlanePoint(0.5f, 0.5f);

    const glm::dvec3 toLight = normalizeOrZero(light.towardsLight(centre));
    const glm::dvec3 facing = normalizeOrZero(areaNormal(corners[0], corners[1], corners[2]));
    const auto plane = [](glm::dvec3 normal, glm::dvec3 on, glm::dvec3 inside) {
        const glm::dvec4 plane(normal, -glm::dot(normal, on));
        return glm::dot(normal, inside - on) < 0 ? -plane : plane;
    };
    BoundingPlanes planes;
    if (std::abs(glm::dot(facing, toLight)) < 0.02) {
        // With the light in the near plane the pyramid is flat. A box along the way to the light holds it.
        const double radius = glm::distance(corners[0], centre);
        const glm::dvec3 across = glm::normalize(glm::cross(facing, toLight)), up = glm::cross(toLight, across);
        for (const glm::dvec3 outwards : {across, -across, up, -up, -toLight})
            planes.push_back(plane(outwards, centre + outwards * radius, centre));
        return planes;
    }
    planes.push_back(plane(facing, centre, centre + toLight));
    for (int i = 0; i < 4; ++i) {
        const glm::dvec3 from = corners[i], along = corners[(i + 1) % 4] - from;
        planes.push_back(plane(glm::normalize(glm::cross(along, glm::dvec3(light.towardsLight(from)))), from, centre));
    }
    return planes;
}

bool intersectsPyramid(const ShadowVolume& volume, const BoundingPlanes& worldPlanes)
{
    std::vector<glm::vec4> planes;
    for (const glm::dvec4& plane : worldPlanes)
        planes.emplace_back(plane * glm::dmat4(volume.worldFromModel));
    const auto computeOutcode = [&](glm::vec3 point) {
        std::uint8_t bits = 0;
        for (std::size_t i = 0; i < planes.size(); ++i)
            bits |= int(evaluatePlane(planes[i], point) < 0) << i;
        return bits;
    };
    std::uint8_t sharedOutcode = 0xFF;
    for (const glm::vec3 corner : volume.mesh->bounds.corners())
        sharedOutcode &= computeOutcode(corner);
    if (sharedOutcode)
        return false;

    const Topology& mesh = volume.mesh->topology;
    std::vector<std::uint8_t> outcodes(mesh.points.size());
    std::ranges::transform(mesh.points, outcodes.begin(), computeOutcode);
    for (Index triangle = 0; triangle < mesh.triangleCount(); ++triangle) {
        const Index* corner = &mesh.corners[3 * triangle];
        if (outcodes[corner[0]] & outcodes[corner[1]] & outcodes[corner[2]])
            continue;
        Polygon inside{mesh.corner(triangle, 0), mesh.corner(triangle, 1), mesh.corner(triangle, 2)};
        for (const glm::vec4 plane : planes)
            inside = clipPolygon(inside, plane);
        if (!inside.empty())
            return true;
    }
    return false;
}

} // namespace

const ShadowVolume* findVolumeOverNearPlane(const ShadowVolumes& volumes, const ViewProjection& camera)
{
    const BoundingPlanes planes = buildOcclusionPyramid(volumes.light, camera);
    const auto found = std::ranges::find_if(
        volumes.list, [&](const ShadowVolume& volume) { return intersectsPyramid(volume, planes); });
    return found == volumes.list.end() ? nullptr : &*found;
}

} // namespace shadowlab
