#include "renderer/views/PassThumbnails.h"

#include "renderer/core/Progress.h"
#include "renderer/techniques/Techniques.h"
#include "renderer/views/Figure.h"
#include "renderer/views/ViewContext.h"

namespace shadowlab {
namespace {

template <class T, class ToColor>
Array2D<Rgba> mapToColors(const Array2D<T>& values, ToColor toColor)
{
    Array2D<Rgba> pixels(values.size);
    std::ranges::transform(values.cells, pixels.cells.begin(), toColor);
    return pixels;
}

Array2D<Rgba> colorizeDepths(const Array2D<float>& depths)
{
    constexpr float cleared = 0.99999f;
    ValueRange used{1, 0};
    for (const float depth : depths.cells)
        if (depth < cleared)
            used = {std::min(used.low, depth), std::max(used.high, depth)};
    return mapToColors(
        depths, [&](float depth) { return depth < cleared ? depthColor(used.toFraction(depth)) : clearedColor; });
}

QImage readThumbnail(PassExecutor& executor, const Pass& pass)
{
    const bool stencil = !pass.state.colorWrite && pass.state.writesStencil();
    const TextureDesc source =
        pass.state.colorWrite || !pass.target.depth ? pass.target.images().front() : *pass.target.depth;
    // Copy at twice the size, then downsample with filtering.
    const glm::ivec2 size = fitToAspect(maxPassThumbnailSize, float(source.size.x) / float(source.size.y));
    const TextureDesc small{"thumbnails/copy", 2 * size, source.format};
    executor.copy(source, small, pass.target.cubeFace);

    const auto toCountColor = [](auto count) { return countColor(int(count)); };
    Array2D<Rgba> pixels;
    if (stencil || source.format == Format::R32F) {
        pixels = stencil ? mapToColors(executor.readStencil(small), toCountColor)
                         : mapToColors(executor.read<float>(small), toCountColor);
    } else if (isDepthFormat(source.format) || pass.role == PassRole::ShadowMapDepth) {
        pixels = colorizeDepths(executor.read<float>(small));
    } else if (pass.role == PassRole::ShadowMapFilter &&
               (source.format == Format::Rg32F || source.format == Format::Rgba32F)) {
        Array2D<float> means = executor.read<float>(small);
        if (const auto exponents = findUniform<glm::vec2>(pass.uniforms, "exponents"))
            for (float& mean : means.cells)
                mean = std::log(mean) / exponents->x / 2 + 0.5f;
        pixels = colorizeDepths(means);
    } else {
        pixels = executor.read<Rgba>(small);
    }
    for (Rgba& pixel : pixels.cells)
        pixel.a = 255;
    return toImage(pixels).scaled(size.x, size.y, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

} // namespace

PassThumbnails renderPassThumbnails(PassExecutor& executor, Caches& caches, const SceneState& state,
                                    const std::set<std::size_t>& passIndices, const std::stop_token& cancellation)
{
    const RenderContext renderContext(state, caches, "thumbnails", 2 * maxPassThumbnailSize);
    const Passes passes = planFrame(renderContext).passes;
    const TextureDesc saved = renderContext.makeImage("saved image", Format::Rgba8);
    PassThumbnails thumbnails;
    for (std::size_t index = 0; index < passes.size() && thumbnails.size() < passIndices.size(); ++index) {
        if (cancellation.stop_requested())
            throw Cancelled();
        // An illustration is visible only at its own step, so restore the colour buffer after it.
        const Pass& pass = passes[index];
        if (pass.isIllustration())
            executor.copy(renderContext.colorImage(), saved);
        executor.run({pass});
        if (passIndices.contains(index))
            thumbnails[index] = readThumbnail(executor, pass);
        if (pass.isIllustration())
            executor.copy(saved, renderContext.colorImage());
    }
    return thumbnails;
}

} // namespace shadowlab
