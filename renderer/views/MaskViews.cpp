#include "renderer/views/BufferViews.h"
#include "renderer/views/FalseColor.h"

namespace shadowlab {

ViewImage renderMaskView(ViewContext& viewContext, const ViewRequest& request)
{
    viewContext.runTechnique();
    const Array2D<Rgba> mask = viewContext.executor.read<Rgba>(viewContext.renderContext.mask());
    const auto grey = [](std::uint8_t visibility) { return Rgba(visibility, visibility, visibility, 255); };
    constexpr Rgba sky{70, 84, 104, 255};

    ViewImage image = makeCameraViewImage(viewContext, request, mask.size);
    const ValueRange range = request.range.value_or(ValueRange());
    image.legend.swatches = {{grey(255), formatNumber(range.high, 2) + ": lit"},
                             {grey(0), formatNumber(range.low, 2) + ": in shadow"},
                             {sky, "no surface"}};
    image.describe = [](float visibility) { return formatNumber(visibility, 2); };
    const Array2D<Rgba> shown = resampleRegion(mask, fitCameraAspect(viewContext, request), request.zoom);
    colorizeImage(image, viewContext, shown.size, [&](std::size_t i) {
        const float visibility = float(shown.cells[i].r) / 255;
        return shown.cells[i].g > 0 ? std::pair(visibility, grey(std::lround(255 * range.toFraction(visibility))))
                                    : std::pair(noValue, sky);
    });
    return image;
}

ViewImage renderErrorView(ViewContext& viewContext, const ViewRequest& request, const VisibilityBuffer* groundTruth)
{
    viewContext.runTechnique();
    const VisibilityBuffer drawn = decodeMask(viewContext.executor.read<Rgba>(viewContext.renderContext.mask()));
    const glm::ivec2 size = fitCameraAspect(viewContext, request);
    const Array2D<float> clay = resampleRegion(
        viewContext.clay(viewContext.renderContext.camera, selectBufferSize(viewContext, request), "buffers"), size,
        request.zoom);

    ViewImage image = makeCameraViewImage(viewContext, request, drawn.size);
    image.describe = [](float error) {
        const QString label = error > 0 ? "wrongly lit" : error < 0 ? "wrongly dark" : "right";
        return error == std::round(error) ? label : label + ", by " + formatNumber(std::abs(error), 2);
    };
    image.legend.swatches = {{wronglyLitColor, "wrongly lit"}, {wronglyDarkColor, "wrongly dark"}};
    if (groundTruth) {
        const ErrorCounts counts = image.error.emplace(countErrors(drawn, *groundTruth));
        image.legend.swatches[0].label.prepend(formatCount(counts.wronglyLit) + ' ');
        image.legend.swatches[1].label.prepend(formatCount(counts.wronglyDark) + ' ');
        image.legend.text = formatCount(counts.dark) + " pixels are truly dark";
        if (groundTruth->soft)
            image.explanation =
                QString("Where the visibility differs from ground truth by more than %1.").arg(softTolerance);
    } else {
        image.status = "Still tracing rays…";
    }
    const auto comparisons = sampleRegion(drawn.size, size, request.zoom, [&](glm::ivec2 at) {
        return std::pair(drawn[at], groundTruth ? computeError(drawn, *groundTruth, at) : std::nullopt);
    });
    colorizeImage(image, viewContext, size, [&](std::size_t i) {
        const auto& [shade, error] = comparisons.cells[i];
        const Rgba plain = mixColors(clayColor(clay.cells[i]), emptyColor, shade == Visibility::Dark ? 0.7f : 0.1f);
        if (!error || *error == 0)
            return std::pair(error.value_or(noValue), plain);
        const Rgba color = *error > 0 ? wronglyLitColor : wronglyDarkColor;
        return std::pair(*error, std::abs(*error) < 0.5f ? mixColors(plain, color, 2 * std::abs(*error)) : color);
    });
    return image;
}

} // namespace shadowlab
