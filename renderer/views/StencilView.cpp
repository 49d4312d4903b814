#include "renderer/views/BufferViews.h"

#include "renderer/frame/Schedule.h"
#include "renderer/techniques/Techniques.h"
#include "renderer/techniques/shadow_volume/VolumeSettings.h"
#include "renderer/views/FalseColor.h"

namespace shadowlab {
namespace {

QString describeCount(float value)
{
    const int count = int(value);
    return count < 0 ? QString("%1, stored as %2").arg(formatSigned(count)).arg(256 + count) : formatSigned(count);
}

Legend makeCountLegend(const Array2D<std::int8_t>& counts)
{
    const auto [minimum, maximum] = std::ranges::minmax(counts.cells);
    Legend legend;
    for (int count = std::clamp<int>(minimum, -maxColoredCount, 0);
         count <= std::clamp<int>(maximum, 1, maxColoredCount); ++count) {
        const QString label = count == -1 ? describeCount(-1) : formatSigned(count);
        legend.swatches.push_back({countColor(count), std::abs(count) == maxColoredCount ? label + "…" : label});
    }
    return legend;
}

struct Counts {
    TextureDesc stencil;
    QString meaning;
    TextureDesc clay;
};

Counts renderTechniqueCounts(ViewContext& viewContext, glm::ivec2 claySize)
{
    viewContext.runTechnique();
    return {*viewContext.getFirstCameraPass().target.depth, viewContext.plan.stencilMeaning,
            viewContext.drawClay(viewContext.renderContext.camera, claySize, "buffers")};
}

/// Runs only the shadow volume passes that produce the stencil counts. The first also renders the clay image, unless
/// another view already has.
Counts renderFallbackCounts(ViewContext& viewContext, glm::ivec2 size)
{
    SceneState state{.scene = viewContext.state.scene,
                     .technique = "volume",
                     .settings = viewContext.state.settings,
                     .shaders = viewContext.state.shaders};
    SuggestedFix{.settings = getDefaults({&setting::shadows, &setting::mistake, &setting::openEdges,
                                          &setting::volumeShow, &setting::volumeModulative})}
        .applyTo(state);
    std::erase_if(state.scene.objects, [](const Object& object) { return object.backdrop; });
    RenderContext renderContext(state, viewContext.renderContext.caches, "borrowed stencil", size);
    renderContext.camera = viewContext.renderContext.camera;
    // In a static scene use a separate buffer, so that changes to other views do not invalidate the cached counts.
    const std::optional<RenderTarget> drawn = viewContext.isInMotion ? viewContext.findClayTarget(size) : std::nullopt;
    renderContext.target =
        drawn.value_or(viewContext.buildClayPass(renderContext.camera, size, renderContext.name).target);
    const FramePlan plan = planFrame(renderContext);
    Passes passes = schedulePasses(plan.passes, std::nullopt);
    std::erase_if(
        passes, [](const Pass& pass) { return pass.role == PassRole::Lighting || pass.role == PassRole::Modulation; });
    passes.front().program.fragment = "clay.frag";
    passes.front().role = PassRole::Other;
    passes.front().clear.color = glm::vec4(0);
    if (drawn)
        passes.front() = {.target = renderContext.target, .clear = {.stencil = true}};
    passes = viewContext.optimizer.optimize(std::move(passes), plan, renderContext);
    viewContext.executor.runUnlessDone(passes);
    return {*renderContext.target.depth, plan.stencilMeaning, renderContext.target.colors[0]};
}

ViewImage colorCounts(ViewContext& viewContext, const ViewRequest& request, const Counts& found, bool isFallback)
{
    const Array2D<std::int8_t> counts = viewContext.executor.readStencil(found.stencil);
    const glm::ivec2 size = fitCameraAspect(viewContext, request);
    const Array2D<std::int8_t> shown = resampleRegion(counts, size, request.zoom);
    const Array2D<float> clay = resampleRegion(viewContext.executor.read<float>(found.clay), size, request.zoom);

    ViewImage image = makeCameraViewImage(viewContext, request, counts.size);
    image.explanation = found.meaning;
    const std::optional<ValueRange>& range = request.range;
    image.legend =
        range
            ? makeColormapLegend([&](float along) { return formatNumber(glm::mix(range->low, range->high, along), 3); })
            : makeCountLegend(counts);
    image.sourceTechnique = isFallback ? "volume" : "";
    image.describe = describeCount;
    colorizeImage(image, viewContext, size, [&](std::size_t i) {
        const int count = int{shown.cells[i]};
        const float shade = clay.cells[i];
        if (count == 0)
            return std::pair(0.f, clayColor(shade));
        // Dim counts over the background, where there is no receiver.
        const float dimming = shade > 0 ? 0.2f * (1 - std::min(shade, 1.f)) : 0.5f;
        const Rgba color = range ? depthColor(range->toFraction(float(count))) : countColor(count);
        return std::pair(float(count), mixColors(color, emptyColor, dimming));
    });
    return image;
}

} // namespace

PendingViewImage startStencilView(ViewContext& viewContext, const ViewRequest& request)
{
    const bool isFallback = viewContext.plan.stencilMeaning.isEmpty();
    const Counts found = (isFallback ? renderFallbackCounts
                                     : renderTechniqueCounts)(viewContext, selectBufferSize(viewContext, request));
    return [=, &viewContext] { return colorCounts(viewContext, request, found, isFallback); };
}

} // namespace shadowlab
