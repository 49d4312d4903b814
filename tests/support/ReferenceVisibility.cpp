#include "tests/support/ReferenceVisibility.h"

#include "renderer/rays/RayScene.h"

namespace shadowlab::test {
namespace {

Expected traceExpectedVisibility(const Segment& ray, const RayScene& rays, const Scene& scene,
                                 ComparedSurfaces surfaces)
{
    const std::optional<Hit> hit = rays.firstSurface(ray);
    if (!hit)
        return Expected::Sky;
    constexpr double grazing = 0.15;
    const double facing =
        glm::dot(glm::dvec3(hit->normal), normalizeOrZero(scene.lights[0].towardsLight(hit->position)));
    if (std::abs(facing) < grazing ||
        (surfaces == ComparedSurfaces::PlanesOnly && !scene.objects[hit->object].isPlane()))
        return Expected::Unsure;
    return rays.isLit(*hit, scene.lights[0]) ? Expected::Lit : Expected::Dark;
}

bool hasUniformNeighbourhood(const Array2D<Expected>& expected, glm::ivec2 at, int margin)
{
    for (int y = -margin; y <= margin; ++y)
        for (int x = -margin; x <= margin; ++x)
            if (expected[glm::clamp(at + glm::ivec2(x, y), {0, 0}, expected.size - 1)] != expected[at])
                return false;
    return true;
}

} // namespace

Array2D<Expected> traceReferenceVisibility(const Scene& scene, glm::ivec2 size, ComparedSurfaces surfaces)
{
    static RayTracer tracer;
    const std::shared_ptr<const RayScene> rays = tracer.prepare(scene);
    const ViewProjection camera = scene.camera.viewpoint(float(size.x) / float(size.y));
    Array2D<Expected> expected(size);
    for (glm::ivec2 at(0); at.y < size.y; ++at.y)
        for (at.x = 0; at.x < size.x; ++at.x)
            expected[at] = traceExpectedVisibility(camera.rayThrough((glm::vec2(at) + 0.5f) / glm::vec2(size)), *rays,
                                                   scene, surfaces);
    return expected;
}

QByteArray Errors::text() const
{
    return QString("%1 of %2 dark pixels are lit, and %3 of %4 lit pixels are dark")
        .arg(wronglyLit)
        .arg(dark)
        .arg(wronglyDark)
        .arg(lit)
        .toUtf8();
}

Errors countMaskErrors(const Array2D<float>& mask, const Array2D<Expected>& expected, int margin)
{
    Errors errors;
    for (glm::ivec2 at(0); at.y < expected.size.y; ++at.y) {
        for (at.x = 0; at.x < expected.size.x; ++at.x) {
            if (!hasUniformNeighbourhood(expected, at, margin))
                continue;
            // A surface that is missing from the mask is not a number, and so is wrong either way.
            if (expected[at] == Expected::Lit) {
                ++errors.lit;
                errors.wronglyDark += !(mask[at] > 0.5f);
            } else if (expected[at] == Expected::Dark) {
                ++errors.dark;
                errors.wronglyLit += !(mask[at] <= 0.5f);
            }
        }
    }
    return errors;
}

} // namespace shadowlab::test
