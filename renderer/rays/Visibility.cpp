#include "renderer/rays/Visibility.h"

#include "renderer/core/Parallel.h"
#include "renderer/rays/PrimaryRayRow.h"

#include <QImage>

namespace shadowlab {

SharedImage traceVisibility(const RayScene& rays, const ViewProjection& camera, std::span<const Light> lights,
                            glm::ivec2 size, RayRange range, const SharedImage& accumulated)
{
    const auto image = std::make_shared<QImage>(size.x, size.y, QImage::Format_RGBA8888);
    if (accumulated)
        *image = *accumulated;
    else
        image->fill(0);
    const float weight = float(range.end - range.first) / float(range.end);
    auto* const pixels = reinterpret_cast<glm::u8vec4*>(image->bits());
    parallelFor(size.y, [&](std::size_t row) {
        const std::vector<std::optional<Hit>> hits = rays.firstSurfaces(PrimaryRayRow(camera, size, float(row)).all());
        for (std::size_t light = 0; light < lights.size(); ++light) {
            const std::vector<float> visibilities = computeLightVisibility(rays, hits, lights[light], {0, row}, range);
            for (int x = 0; x < size.x; ++x) {
                // The rasteriser may find a surface at an outline where the ray finds none. It is taken to be lit.
                const float visibility = hits[x] ? visibilities[x] : 1;
                std::uint8_t& sum = pixels[row * size.x + x][int(light)];
                // Recover the exact ray count first, so that progressive batches give the same result as a single one.
                const float before =
                    range.first > 0 ? std::round(float(sum * range.first) / 255) / float(range.first) : 0;
                sum = std::uint8_t(255 * glm::mix(before, visibility, weight) + 0.501f);
            }
        }
    });
    return image;
}

} // namespace shadowlab
