#include "renderer/analysis/PixelCoordinates.h"

#include "renderer/rays/PrimaryRayRow.h"

namespace shadowlab {

Segment makePixelRay(const ViewProjection& camera, glm::ivec2 size, glm::ivec2 pixel, glm::vec2 offset)
{
    return PrimaryRayRow(camera, size, float(pixel.y) + offset.y).rayThrough(float(pixel.x) + offset.x);
}

glm::vec3 unprojectPixel(RayTracer& tracer, const Scene& scene, glm::ivec2 size, glm::ivec2 pixel)
{
    const Segment ray = makePixelRay(scene.camera.viewpoint(float(size.x) / float(size.y)), size, pixel);
    const std::optional<Hit> hit = tracer.prepare(scene)->firstSurface(ray);
    return hit ? hit->position : ray.at(0.5f);
}

std::optional<glm::ivec2> projectToPixel(const ViewProjection& camera, glm::ivec2 size, glm::vec3 pin)
{
    const glm::dvec4 clip = glm::dmat4(camera.clipFromView) * (glm::dmat4(camera.viewFromWorld) * glm::dvec4(pin, 1));
    constexpr double rounding = 1.000001;
    if (!(std::abs(clip.x) < clip.w && std::abs(clip.y) < clip.w && std::abs(clip.z) < clip.w * rounding))
        return std::nullopt;
    return flipRow(glm::ivec2((glm::dvec2(clip) / clip.w + 1.0) / 2.0 * glm::dvec2(size)), size);
}

} // namespace shadowlab
