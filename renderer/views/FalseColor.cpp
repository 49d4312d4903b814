#include "renderer/views/FalseColor.h"

#include "renderer/views/BufferViews.h"

#include <algorithm>

namespace shadowlab {

Legend makeColormapLegend(const std::function<QString(float)>& tickAt)
{
    Legend legend{.ticks = {tickAt(0), tickAt(0.5f), tickAt(1)}};
    for (int i = 0; i <= 12; ++i)
        legend.ramp.push_back(depthColor(float(i) / 12));
    return legend;
}

glm::ivec2 fitCameraAspect(const ViewContext& viewContext, const ViewRequest& request)
{
    return fitToAspect(request.maxSize,
                       float(viewContext.renderContext.size.x) / float(viewContext.renderContext.size.y));
}

glm::ivec2 selectBufferSize(const ViewContext& viewContext, const ViewRequest& request)
{
    return request.zoom == Region() ? fitCameraAspect(viewContext, request) : viewContext.renderContext.size;
}

ViewImage makeCameraViewImage(const ViewContext& viewContext, const ViewRequest& request, glm::ivec2 texels)
{
    return {.subViewports = {{viewContext.renderContext.camera}}, .zoom = request.zoom, .texels = texels};
}

void publishColors(ViewImage& image, ViewContext& viewContext, const Array2D<Rgba>& pixels)
{
    if (!image.sourceTechnique.isEmpty()) {
        for (Rgba& color : image.legend.ramp)
            color = dimColor(color);
        for (Legend::Swatch& swatch : image.legend.swatches)
            swatch.color = dimColor(swatch.color);
    }
    image.texture = viewContext.executor.publish(pixels);
}

ViewImage renderEmptyView(ViewContext& viewContext, const ViewRequest& request, const QString& status)
{
    const glm::ivec2 size = fitCameraAspect(viewContext, request), texels = selectBufferSize(viewContext, request);
    ViewImage image = makeCameraViewImage(viewContext, request, texels);
    image.status = status;
    colorizeImage(image, viewContext, size, [](std::size_t) { return std::pair(noValue, clearedColor); });
    return image;
}

} // namespace shadowlab
