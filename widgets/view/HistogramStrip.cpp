#include "widgets/view/HistogramStrip.h"

#include "renderer/frame/FramePlan.h"
#include "widgets/core/Theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>

namespace shadowlab {

HistogramStrip::HistogramStrip(ViewCanvas& canvas) : m_canvas(canvas)
{
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::SplitHCursor);
    setAccessibleName("Histogram");
    setToolTip("Drag either end to spread the colours over fewer values. A double click restores them.");
    connect(&canvas, &ViewCanvas::imageChanged, this, &HistogramStrip::recount);
}

void HistogramStrip::showEvent(QShowEvent*)
{
    recount();
}

void HistogramStrip::recount()
{
    if (isVisible() && m_canvas.image())
        m_histogram = Histogram::fromImage(*m_canvas.image());
    update();
}

void HistogramStrip::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    const std::vector<std::size_t>& bins = m_histogram.bins;
    if (bins.empty())
        return;
    // Square-root scale, so that small bins stay visible beside large ones.
    const double tallest = std::sqrt(double(std::max<std::size_t>(std::ranges::max(bins), 1)));
    const double step = bars().width() / double(bins.size());
    for (std::size_t i = 0; i < bins.size(); ++i) {
        const double height = bars().height() * std::sqrt(double(bins[i])) / tallest;
        painter.fillRect(
            QRectF(bars().left() + double(i) * step, bars().bottom() - height, std::max(step - 1, 1.0), height),
            palette().highlight());
    }
    const double low = mapValueToX(range().low), high = mapValueToX(range().high);
    for (const QRectF& outside : {QRectF(0, 0, low, height()), QRectF(high, 0, width() - high, height())})
        painter.fillRect(outside, QColor(128, 128, 128, 110));
    for (const double end : {low, high})
        painter.fillRect(QRectF(end - 1.5, 0, 3, height()), accentColor);
    const QRectF text = bars().adjusted(4, -2, -4, 0);
    painter.drawText(text, Qt::AlignLeft, formatNumber(range().low, 5));
    painter.drawText(text, Qt::AlignRight, formatNumber(range().high, 5));
}

void HistogramStrip::mousePressEvent(QMouseEvent* event)
{
    m_movesHigh = event->position().x() > (mapValueToX(range().low) + mapValueToX(range().high)) / 2;
}

void HistogramStrip::moveEnd(bool high, float value)
{
    const auto [min, max] = m_histogram.range;
    const float gap = (max - min) / 100, requested = glm::clamp(value, min, max);
    const ValueRange current = range();
    m_canvas.changeRequest([&](ViewRequest& request) {
        request.range = high ? ValueRange{current.low, std::max(requested, current.low + gap)}
                             : ValueRange{std::min(requested, current.high - gap), current.high};
    });
    update();
}

void HistogramStrip::mouseMoveEvent(QMouseEvent* event)
{
    moveEnd(m_movesHigh, glm::mix(m_histogram.range.low, m_histogram.range.high,
                                  float((event->position().x() - bars().left()) / bars().width())));
}

void HistogramStrip::keyPressEvent(QKeyEvent* event)
{
    const float step = (m_histogram.range.high - m_histogram.range.low) / 20;
    const int key = event->key();
    if (key == Qt::Key_Left || key == Qt::Key_Right)
        moveEnd(false, range().low + (key == Qt::Key_Left ? -step : step));
    else if (key == Qt::Key_Down || key == Qt::Key_Up)
        moveEnd(true, range().high + (key == Qt::Key_Down ? -step : step));
    else if (key == Qt::Key_Home)
        mouseDoubleClickEvent(nullptr);
    else
        event->ignore();
}

bool HistogramStrip::event(QEvent* event)
{
    // The arrows would otherwise orbit the camera.
    if (event->type() == QEvent::ShortcutOverride) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        event->setAccepted(key >= Qt::Key_Left && key <= Qt::Key_Down);
    }
    return QWidget::event(event);
}

void HistogramStrip::mouseDoubleClickEvent(QMouseEvent*)
{
    m_canvas.changeRequest([](ViewRequest& request) { request.range.reset(); });
}

} // namespace shadowlab
