#include "widgets/view/ViewPane.h"

#include "widgets/core/Panel.h"
#include "widgets/view/HistogramStrip.h"
#include "widgets/view/ViewAnnotations.h"
#include "widgets/view/ViewOverlay.h"

#include <QEvent>
#include <QPainter>

namespace shadowlab {
ViewPane::ViewPane(Session& session, View view)
    : m_canvas(new ViewCanvas(session, view, this)), m_overlay(new ViewOverlay(session, *m_canvas)),
      m_histogram(new HistogramStrip(*m_canvas)), m_caption{.text = getViewInfo(view).explanation}
{
    setFocusProxy(m_overlay);
    connect(m_overlay, &ViewOverlay::contextMenuRequested, this, &ViewPane::contextMenuRequested);
    layOutColumn(this, {}, {m_canvas, m_histogram}, m_canvas)->setSpacing(0);
    updateMargins();
    m_histogram->hide();
    connect(m_canvas, &ViewCanvas::imageChanged, this, &ViewPane::updateCaptionAndLegend);
}

void ViewPane::showHistogram(bool shown)
{
    m_histogram->setVisible(shown && getViewInfo(m_canvas->view()).hasNumbers);
    if (!shown)
        m_canvas->changeRequest([](ViewRequest& request) { request.range.reset(); });
}

void ViewPane::hideLights(bool hidden)
{
    m_overlay->hideLights(hidden);
    updateCaptionAndLegend();
}

QFont ViewPane::chooseFont() const
{
    return makeFont(width() < 40 * fontMetrics().height() ? TextSize::Small : TextSize::Body);
}

bool ViewPane::hasCaption() const
{
    return width() >= 10 * fontMetrics().height();
}

bool ViewPane::wrapsCaption() const
{
    // Depends only on the width, so that a new caption never resizes the image.
    return width() < 16 * fontMetrics().height();
}

void ViewPane::updateMargins()
{
    layout()->setContentsMargins(0, strip(Qt::TopEdge).height(), 0, strip(Qt::BottomEdge).height());
}

QRect ViewPane::strip(Qt::Edge edge) const
{
    const int line = QFontMetrics(chooseFont()).height();
    const int captionLineCount = !hasCaption() ? 0 : wrapsCaption() ? 2 : 1;
    return edge == Qt::TopEdge ? QRect(0, 0, width(), captionLineCount * line + spacing::small)
                               : QRect(0, height() - line - spacing::medium, width(), line + spacing::medium);
}

void ViewPane::updateCaptionAndLegend()
{
    const ViewImage* image = m_canvas->image();
    if (!image)
        return;
    const Legend caption{.text = makeCaption(*m_canvas->frame(), *image)};
    // The camera's legend includes the light's position.
    const Legend legend = m_overlay->hidesLights() && image->view == View::Camera ? Legend() : image->legend;
    m_overlay->setAccessibleDescription(caption.text + ' ' + legend.text);
    if (std::exchange(m_caption, caption) != caption)
        update(strip(Qt::TopEdge));
    if (std::exchange(m_legend, legend) != legend)
        update(strip(Qt::BottomEdge));
}

void ViewPane::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setFont(chooseFont());
    painter.setPen(palette().color(QPalette::PlaceholderText));
    const QRect captionArea = strip(Qt::TopEdge).adjusted(spacing::medium, 0, -spacing::small, 0);
    if (hasCaption() && wrapsCaption())
        painter.drawText(captionArea, Qt::TextWordWrap, m_caption.text);
    else if (hasCaption())
        paintLegend(painter, captionArea, m_caption);
    painter.setPen(palette().color(QPalette::WindowText));
    paintLegend(painter, strip(Qt::BottomEdge).adjusted(spacing::medium, 0, -spacing::small, 0), m_legend);
}

void ViewPane::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::FontChange && layout())
        updateMargins();
}

void ViewPane::resizeEvent(QResizeEvent*)
{
    updateMargins();
}

} // namespace shadowlab
