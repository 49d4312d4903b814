#include "widgets/view/ViewFigure.h"

#include "renderer/views/Figure.h"
#include "widgets/view/ViewAnnotations.h"

#include <QPainter>

#include <algorithm>

namespace shadowlab {
namespace {

/// Annotations and text are sized for a view of this length, independent of the canvas.
constexpr double nominalLength = 640;

QSizeF scaleToLength(QSizeF size, double length)
{
    return size.scaled(length, length, Qt::KeepAspectRatio);
}

} // namespace

ViewFigure::ViewFigure(const Session& session, const ViewCanvas& canvas)
    : m_state(session.state()), m_requests{canvas.request()}, m_shown(canvas.imageLayout()->rect())
{
    const QSize size = scaleToLength(m_shown.size(), length).toSize().expandedTo({1, 1});
    m_requests[0].maxSize = {size.width(), size.height()};
    m_options.quality = Quality::Exact;
    if (canvas.view() == View::Camera)
        m_options.variants = session.views.makeOptions(session.document).variants;
    for (const Tile& tile : canvas.tiles())
        m_tiles.push_back({nullptr, tile.targetRect, tile.clipRect});
    // The camera's aspect ratio determines its frustum, and so the cascades.
    if (const ViewImage* camera = canvas.frame()->findViewImage(View::Camera); camera && !isFromCamera(canvas.view()))
        m_requests.push_back({View::Camera, camera->texture->size});
}

QImage ViewFigure::draw(Renderer& renderer) const
{
    RenderOptions options = m_options;
    options.isStill = true;
    const Frame frame = renderer.render(m_state, m_requests, options);
    const ViewImage& image = frame.images.front();
    constexpr double line = 20, margin = 4, sharpness = length / nominalLength;
    const QRectF area({0, 0}, scaleToLength(m_shown.size(), nominalLength));
    const double shrink = area.width() / m_shown.width();
    const QTransform areaFromCanvas = QTransform::fromScale(shrink, shrink).translate(-m_shown.x(), -m_shown.y());

    QImage figure(((area.size() + QSizeF(0, 2 * line + margin)) * sharpness).toSize().expandedTo({1, 1}),
                  QImage::Format_RGB32);
    figure.fill(Qt::white);
    QPainter painter(&figure);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.scale(sharpness, sharpness);
    QFont font = painter.font();
    font.setPixelSize(12);
    painter.setFont(font);

    std::vector<Tile> tiles;
    for (const Tile& target : m_tiles) {
        const VariantResult* variant = tiles.size() < frame.variants.size() ? &frame.variants[tiles.size()] : nullptr;
        tiles.push_back({(variant ? variant->image : image).texture, areaFromCanvas.mapRect(target.targetRect),
                         areaFromCanvas.mapRect(target.clipRect), variant});
        painter.setClipRect(tiles.back().clipRect);
        painter.drawImage(tiles.back().targetRect, toImage(renderer.executor().read(*tiles.back().texture)));
    }
    painter.setClipRect(area);
    paintAnnotations(painter, frame, image, ImageLayout(image, area));
    paintVariants(painter, tiles);

    painter.setClipping(false);
    painter.setPen(Qt::black);
    const QRectF strip(margin, area.bottom() + margin / 2, area.width() - 2 * margin, line);
    paintLegend(painter, strip, {.text = getViewInfo(image.view).title + ". " + makeCaption(frame, image)});
    paintLegend(painter, strip.translated(0, line), image.legend);
    return figure;
}

} // namespace shadowlab
