#include "renderer/views/Snapshot.h"

#include "renderer/techniques/Techniques.h"
#include "renderer/views/Figure.h"

#include <QPainter>

#include <algorithm>

namespace shadowlab {
namespace {

void paintCaption(QPainter& painter, const ViewImage& image, QSize size, int fontSize)
{
    QFont font = painter.font();
    font.setPixelSize(fontSize);
    painter.setFont(font);
    const double line = painter.fontMetrics().height() * 1.25, margin = line / 3;
    if (size.height() < 12 * line)
        return;
    QString caption =
        getViewInfo(image.view).title + ". " + (image.status.isEmpty() ? image.explanation : image.status);
    if (!image.sourceTechnique.isEmpty())
        caption += QString(" From: %1.").arg(findTechnique(image.sourceTechnique).title.toLower());

    const QRectF strip(0, size.height() - 2 * line - margin, size.width(), 2 * line + margin);
    painter.fillRect(strip, QColor(emptyColor.r, emptyColor.g, emptyColor.b, 235));
    painter.setPen(Qt::white);
    paintLegend(painter, strip.adjusted(margin, 0, -margin, -line - margin), {.text = caption});
    paintLegend(painter, strip.adjusted(margin, line, -margin, -margin), image.legend);
}

} // namespace

QImage renderViewToImage(Renderer& renderer, const SceneState& state, View view, glm::ivec2 size,
                         std::optional<int> fontSize, const RenderOptions& options)
{
    // The camera's aspect ratio determines the cascades, which the other views show.
    std::vector<ViewRequest> requests{{view, size}};
    if (!isFromCamera(view))
        requests.push_back({View::Camera, size});
    RenderOptions stillOptions = options;
    stillOptions.isStill = isShaded(view);
    const ViewImage image = renderer.render(state, requests, stillOptions).images[0];
    if (view == View::Mask) {
        Array2D<Rgba> pixels(size);
        std::ranges::transform(image.values.cells, pixels.cells.begin(), [](float fraction) {
            return std::isnan(fraction) ? Rgba(0) : Rgba(glm::vec3(std::round(255 * fraction)), 255);
        });
        return toImage(pixels, QImage::Format_RGBA8888);
    }

    QImage canvas(size.x, size.y, QImage::Format_RGB32);
    canvas.fill(QColor(emptyColor.r, emptyColor.g, emptyColor.b));
    QPainter painter(&canvas);
    const glm::ivec2 corner = (size - image.texture->size) / 2;
    painter.drawImage(corner.x, corner.y, toImage(renderer.executor().read(*image.texture), QImage::Format_RGBX8888));
    if (getViewInfo(view).hasNumbers || view == View::Error)
        paintCaption(painter, image, canvas.size(), fontSize.value_or(getExportFontSize(size.x)));
    return canvas;
}

Array2D<float> renderViewValues(Renderer& renderer, const SceneState& state, View view, glm::ivec2 size)
{
    Array2D<float> values =
        renderer.render(state, {{.view = view, .maxSize = size, .usesNativeSize = true}}).images[0].values;
    std::ranges::replace_if(
        values.cells, [](float value) { return std::isnan(value); }, view == View::Stencil ? 0.f : 1.f);
    return values;
}

} // namespace shadowlab
