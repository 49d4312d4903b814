#include "renderer/analysis/GroundTruth.h"

#include "renderer/analysis/PixelCoordinates.h"
#include "renderer/rays/AreaLightSampling.h"
#include "renderer/rays/PrimaryRayRow.h"

#include <QtConcurrentMap>

#include <cassert>
#include <numeric>

namespace shadowlab {
namespace {

Visibility classifyVisibility(float visibility)
{
    return visibility >= litThreshold ? Visibility::Lit : Visibility::Dark;
}

} // namespace

GroundTruthSample GroundTruthSample::fromHit(const Hit& hit, const Light& light, float tracedVisibility)
{
    constexpr float maxEdgeOnCosine = 0.01f;
    return {std::round(255 * tracedVisibility) / 255, light.radius > 0,
            std::abs(light.getIncidenceCosine(hit.position, hit.normal)) < maxEdgeOnCosine};
}

float GroundTruthSample::computeError(float drawn) const
{
    if (isEdgeOn)
        return 0;
    if (soft)
        return std::abs(drawn - visibility) > softTolerance ? drawn - visibility : 0;
    return float(drawn >= litThreshold) - float(visibility >= litThreshold);
}

std::optional<float> computeError(const VisibilityBuffer& drawn, const VisibilityBuffer& truth, glm::ivec2 pixel)
{
    if (drawn[pixel] == Visibility::NoSurface || truth[pixel] == Visibility::NoSurface)
        return std::nullopt;
    const GroundTruthSample sample{float(truth.fractions[pixel]) / 255, truth.soft, truth.isEdgeOn[pixel] != 0};
    return sample.computeError(float(drawn.fractions[pixel]) / 255);
}

VisibilityBuffer decodeMask(const Array2D<glm::u8vec4>& mask)
{
    VisibilityBuffer buffer(mask.size);
    std::ranges::transform(mask.cells, buffer.cells.begin(), [](glm::u8vec4 pixel) {
        return pixel.g == 0 ? Visibility::NoSurface : classifyVisibility(float(pixel.r) / 255);
    });
    std::ranges::transform(mask.cells, buffer.fractions.cells.begin(), [](glm::u8vec4 pixel) { return pixel.r; });
    return buffer;
}

Visibility traceVisibilityAlong(const RayScene& rays, const Scene& scene, const Segment& eyeRay)
{
    const std::optional<Hit> hit = rays.firstSurface(eyeRay);
    if (!hit)
        return Visibility::NoSurface;
    return !scene.lights.empty() && rays.isLit(*hit, scene.lights[0]) ? Visibility::Lit : Visibility::Dark;
}

VisibilityBuffer traceGroundTruth(const RayScene& rays, const Scene& scene, glm::ivec2 size, QThreadPool& threads,
                                  std::stop_token stop)
{
    const ViewProjection camera = scene.camera.viewpoint(float(size.x) / float(size.y));
    const Light* light = scene.lights.empty() ? nullptr : scene.lights.data();
    VisibilityBuffer truth(size);
    truth.soft = light && light->radius > 0;

    std::vector<int> rows(size.y);
    std::ranges::iota(rows, 0);
    QtConcurrent::blockingMap(&threads, rows, [&](int row) {
        if (stop.stop_requested())
            return;
        const std::vector<std::optional<Hit>> hits = rays.firstSurfaces(PrimaryRayRow(camera, size, float(row)).all());
        const std::vector<float> traced =
            light ? computeLightVisibility(rays, hits, *light, {0, row}) : std::vector<float>();
        for (int x = 0; x < size.x; ++x) {
            if (!hits[x])
                continue;
            const GroundTruthSample sample =
                light ? GroundTruthSample::fromHit(*hits[x], *light, traced[x]) : GroundTruthSample();
            const glm::ivec2 pixel = flipRow({x, row}, size);
            truth[pixel] = classifyVisibility(sample.visibility);
            truth.fractions[pixel] = std::uint8_t(std::lround(255 * sample.visibility));
            truth.isEdgeOn[pixel] = sample.isEdgeOn;
        }
    });
    return truth;
}

ErrorCounts countErrors(const VisibilityBuffer& drawn, const VisibilityBuffer& truth)
{
    assert(drawn.size == truth.size);
    ErrorCounts counts;
    for (glm::ivec2 pixel(0); pixel.y < truth.size.y; ++pixel.y) {
        for (pixel.x = 0; pixel.x < truth.size.x; ++pixel.x) {
            const std::optional<float> error = computeError(drawn, truth, pixel);
            if (!error)
                continue;
            ++counts.surface;
            counts.dark += truth[pixel] == Visibility::Dark;
            counts.wronglyLit += *error > 0;
            counts.wronglyDark += *error < 0;
            counts.penumbra += truth.fractions[pixel] > 0 && truth.fractions[pixel] < 255;
            if (!truth.isEdgeOn[pixel])
                counts.visibilityErrorSum += std::abs(drawn.fractions[pixel] - truth.fractions[pixel]) / 255.0;
        }
    }
    return counts;
}

} // namespace shadowlab
