#include "renderer/analysis/FragmentQuery.h"

#include "renderer/analysis/PixelCoordinates.h"
#include "renderer/analysis/PixelCoverage.h"

namespace shadowlab {
namespace {

/// The surface between the eye and the probe point, if there is one.
std::optional<Hit> findOccludingSurface(const ExecutedFrame& frame, glm::vec3 pin, glm::ivec2 pixel)
{
    const RenderContext& context = frame.context;
    const glm::vec2 uv = glm::vec2(projectPoint(context.camera.clipFromWorld(), pin)) / 2.f + 0.5f;
    const glm::vec3 start = context.camera.pointAt(uv, context.camera.nearDistance());
    const std::optional<Hit> hit = frame.rays.firstSurface({start, pin - start});
    const auto isAtPin = [&](glm::vec3 point) { return glm::distance(point, pin) < 2e-3f * glm::distance(start, pin); };
    // A ray that grazes a silhouette can fall on either side of it, so the ray through the pixel's centre decides.
    if (!hit || isAtPin(hit->position) ||
        isAtPin(unprojectPixel(*context.caches.rays, context.scene, context.size, pixel)))
        return std::nullopt;
    return hit;
}

/// Draws the triangles near the pixel as the camera's pass drew them.
Pass findVisibleSurface(const ExecutedFrame& frame, Probe& probe)
{
    const RenderContext& context = frame.context;
    const glm::ivec2 pixel = flipRow(probe.pixel, context.size);
    Pass query{.target = {.colors = {context.makeImage("probe", Format::Rgba32F)},
                          .depth = context.makeImage("probe depth", Format::Depth24Stencil8),
                          .part = frame.getCameraViewport(),
                          .scissor = PixelRect{pixel, {1, 1}}},
               .clear = {.color = glm::vec4(0), .depth = true},
               .program = {"surface.vert", "probe.frag"},
               .viewpoint = context.camera,
               .draws = context.surfaces};
    const std::vector<NearbyTriangle> triangles = findTrianglesNear(query, pixel);
    query.draws.clear();
    for (const NearbyTriangle& triangle : triangles) {
        query.draws.push_back(triangle.draw);
        query.draws.back().uniforms.push_back({"triangleNumber", float(query.draws.size())});
    }

    const glm::vec4 result = frame.queryFragment(query);
    probe.surface = result.w > 0;
    if (probe.surface) {
        const NearbyTriangle& nearest = triangles[std::size_t(result.w) - 1];
        const glm::vec3 normal =
            normalizeOrZero(areaNormal(nearest.corners[0], nearest.corners[1], nearest.corners[2]));
        const glm::vec3 toEye = context.scene.camera.position - glm::vec3(result);
        probe.object = nearest.draw.name;
        probe.position = result;
        probe.normal = glm::dot(normal, toEye) < 0 ? -normal : normal;
        probe.distance = glm::length(toEye);
    }
    return query;
}

} // namespace

std::optional<Pass> locateFragment(const ExecutedFrame& frame, Probe& probe)
{
    const std::optional<glm::ivec2> pixel = projectToPixel(frame.context.camera, frame.context.size, probe.pin);
    if (!pixel) {
        probe.sight = Probe::Sight::OutsideView;
        return std::nullopt;
    }
    probe.pixel = *pixel;
    if (const std::optional<Hit> hit = findOccludingSurface(frame, probe.pin, *pixel)) {
        probe.sight = Probe::Sight::Hidden;
        probe.occluderName = frame.getObject(*hit).displayName();
        return std::nullopt;
    }
    return findVisibleSurface(frame, probe);
}

Occluder makeOccluder(const ExecutedFrame& frame, const Hit& hit)
{
    const Object& object = frame.getObject(hit);
    const glm::mat4 worldFromModel = object.worldFromModel(object.mesh(), frame.context.scene.time);
    Occluder occluder{object.displayName(), hit.object, hit.position};
    for (int i = 0; i < 3; ++i)
        occluder.triangle.push_back(transformPoint(worldFromModel, object.mesh().topology.corner(hit.triangle, i)));
    return occluder;
}

} // namespace shadowlab
