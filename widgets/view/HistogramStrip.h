#pragma once

#include "renderer/views/Histogram.h"
#include "widgets/view/ViewCanvas.h"

namespace shadowlab {

/// A histogram of a buffer's values. Dragging either end narrows the range of the view's colormap.
class HistogramStrip : public QWidget {
    Q_OBJECT

public:
    explicit HistogramStrip(ViewCanvas& canvas);

    QSize sizeHint() const override { return {60, 3 * fontMetrics().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool event(QEvent* event) override;

private:
    void moveEnd(bool high, float value);
    void recount();
    QRectF bars() const { return QRectF(rect()).adjusted(6, 2, -6, 0); }
    ValueRange range() const { return m_canvas.request().range.value_or(m_histogram.range); }
    double mapValueToX(float value) const
    {
        return bars().left() + bars().width() * m_histogram.range.toFraction(value);
    }

    ViewCanvas& m_canvas;
    Histogram m_histogram;
    bool m_movesHigh = false;
};

} // namespace shadowlab
