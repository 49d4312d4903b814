#include "lessons/Measurement.h"

#include "renderer/analysis/ExecutedFrame.h"
#include "renderer/core/Parallel.h"
#include "renderer/frame/Schedule.h"
#include "renderer/techniques/PointProbe.h"
#include "renderer/techniques/Techniques.h"

#include <glm/gtx/component_wise.hpp>

#include <algorithm>

namespace shadowlab {
namespace {

double computeDifferingFraction(const Array2D<Rgba>& first, const Array2D<Rgba>& second)
{
    constexpr int threshold = 8; // Of 255.
    std::size_t count = 0;
    for (std::size_t i = 0; i < first.cells.size(); ++i)
        count += glm::compMax(glm::abs(glm::ivec3(first.cells[i]) - glm::ivec3(second.cells[i]))) >= threshold;
    return double(count) / double(first.cells.size());
}

ImageMetrics computeImageMetrics(const ExecutedFrame& executed)
{
    const VisibilityBuffer visibility = decodeMask(executed.executor.read<Rgba>(executed.context.mask()));
    const VisibilityBuffer groundTruth =
        traceGroundTruth(executed.rays, executed.state().scene, executed.context.size, workerThreads());
    const auto [lowest, highest] =
        std::ranges::minmax(executed.executor.readStencil(executed.context.depthAndStencil()).cells);
    return {executed.executor.read<Rgba>(executed.context.colorImage()), countErrors(visibility, groundTruth), lowest,
            highest};
}

double measureFrameTime(Renderer& renderer, const SceneState& state, glm::ivec2 size)
{
    GroundTruthTracer groundTruth(renderer.caches().rays);
    VariantRenderer variantRenderer(renderer.executor(), renderer.optimizer(), renderer.caches(), groundTruth);
    variantRenderer.setUserOverrides(state);
    return variantRenderer.compare(state.scene, {{state.technique, state.settings}}, size).front().milliseconds;
}

} // namespace

Measurement takeMeasurement(Renderer& renderer, const SceneState& state, MeasurementLevel level,
                            const SceneState* solution, glm::ivec2 size)
{
    const RenderContext context(state, renderer.caches(), "lesson", size, true);
    Frame frame{.state = state, .plan = planFrame(context)};
    frame.steps = getStepCount(frame.plan.passes, state.pass);
    renderer.executor().run(schedulePasses(frame.plan.passes, frame.steps));

    const std::shared_ptr<const RayScene> rays = renderer.caches().rays->prepare(state.scene);
    const ExecutedFrame executed{renderer.executor(), context, frame.plan, frame.steps, *rays};
    if (state.probe)
        frame.probe = probePoint(executed);
    if (level == MeasurementLevel::Frame)
        return {std::make_shared<const Frame>(std::move(frame))};

    ImageMetrics metrics = computeImageMetrics(executed);
    if (level == MeasurementLevel::Timing)
        metrics.milliseconds = measureFrameTime(renderer, state, size);
    if (solution)
        metrics.difference = computeDifferingFraction(
            metrics.image, takeMeasurement(renderer, *solution, MeasurementLevel::Image, nullptr, size).metrics->image);
    return {std::make_shared<const Frame>(std::move(frame)), std::make_shared<const ImageMetrics>(std::move(metrics))};
}

Measurements takeMeasurements(Renderer& renderer, const SceneState& state, const MeasurementLevels& levels,
                              glm::ivec2 size)
{
    Measurements measurements;
    for (const auto& [technique, level] : levels) {
        const SceneState other{
            .scene = state.scene, .technique = technique, .settings = state.settings, .probe = state.probe};
        measurements[technique] = takeMeasurement(renderer, technique.isEmpty() ? state : other, level, nullptr, size);
    }
    return measurements;
}

} // namespace shadowlab
