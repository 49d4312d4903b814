#pragma once

#include "renderer/core/Parallel.h"
#include "renderer/views/ViewContext.h"

#include <limits>

// Helpers for the buffer views, which read a buffer back and apply false colour on the CPU.

namespace shadowlab {

inline constexpr float noValue = std::numeric_limits<float>::quiet_NaN();

/// The depth colormap, with tick labels at 0, 0.5 and 1.
Legend makeColormapLegend(const std::function<QString(float)>& tickAt);
/// The largest size with the camera's aspect ratio that fits in `request.maxSize`.
glm::ivec2 fitCameraAspect(const ViewContext& viewContext, const ViewRequest& request);
/// The resolution of a buffer that only a view uses: the view's size, or the camera's if the view is zoomed.
glm::ivec2 selectBufferSize(const ViewContext& viewContext, const ViewRequest& request);
ViewImage makeCameraViewImage(const ViewContext& viewContext, const ViewRequest& request, glm::ivec2 texels);
/// Uploads `pixels` as the texture of `image`, and dims its legend if the buffer belongs to another technique.
void publishColors(ViewImage& image, ViewContext& viewContext, const Array2D<Rgba>& pixels);

/// Samples the region `part` of a buffer of `texels` at resolution `size`, by calling `read` with the nearest texel.
template <class Read>
auto sampleRegion(glm::ivec2 texels, glm::ivec2 size, const Region& part, Read read)
{
    const auto findTexel = [&](int x, int y) {
        return glm::min(glm::ivec2(part.outer((glm::vec2(x, y) + 0.5f) / glm::vec2(size)) * glm::vec2(texels)),
                        texels - 1);
    };
    std::vector<int> columns(size.x);
    for (int x = 0; x < size.x; ++x)
        columns[x] = findTexel(x, 0).x;
    Array2D<std::invoke_result_t<Read, glm::ivec2>> samples(size);
    for (int y = 0; y < size.y; ++y)
        std::ranges::transform(columns, &samples[{0, y}],
                               [&, row = findTexel(0, y).y](int x) { return read({x, row}); });
    return samples;
}

template <class T>
Array2D<T> resampleRegion(Array2D<T> buffer, glm::ivec2 size, const Region& part)
{
    if (buffer.size == size && part == Region())
        return buffer;
    return sampleRegion(buffer.size, size, part, [&](glm::ivec2 at) { return buffer[at]; });
}

/// `paint(i)` returns the value and the colour of the pixel with row-major index i.
template <class Paint>
void colorizeImage(ViewImage& image, ViewContext& viewContext, glm::ivec2 size, Paint paint)
{
    image.values = Array2D<float>(size);
    Array2D<Rgba> pixels(size);
    constexpr std::size_t pixelsPerJob = 4096;
    parallelFor((pixels.cells.size() + pixelsPerJob - 1) / pixelsPerJob, [&](std::size_t job) {
        // Local arrays cannot alias what `paint` reads, so the compiler can hoist those loads out of the loop.
        std::array<float, pixelsPerJob> values;
        std::array<Rgba, pixelsPerJob> colors;
        const std::size_t first = job * pixelsPerJob, count = std::min(pixelsPerJob, pixels.cells.size() - first);
        for (std::size_t i = 0; i < count; ++i)
            std::tie(values[i], colors[i]) = paint(first + i);
        std::copy_n(values.begin(), count, &image.values.cells[first]);
        if (image.sourceTechnique.isEmpty())
            std::copy_n(colors.begin(), count, &pixels.cells[first]);
        else
            std::transform(colors.begin(), colors.begin() + count, &pixels.cells[first], dimColor);
    });
    publishColors(image, viewContext, pixels);
}

} // namespace shadowlab
