#pragma once

#include <QPainterPath>
#include <QWidget>

namespace shadowlab {

enum class PointerTool { None, Pen, Spotlight };

/// The stage's top layer: the pen's strokes, the spotlight and the blank screen. Without a tool, it passes mouse events
/// to the views.
class PointerLayer : public QWidget {
    Q_OBJECT

public:
    explicit PointerLayer(QWidget* parent);

    PointerTool tool() const { return m_tool; }
    void setTool(PointerTool tool);
    bool isBlank() const { return m_isBlank; }
    void setBlank(bool isBlank);
    void clearStrokes();

signals:
    /// The tool or the blank state has changed.
    void changed();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void applyMode();
    QPointF normalizePosition(QPointF position) const;

    PointerTool m_tool = PointerTool::None;
    bool m_isBlank = false;
    // In fractions of the widget's size.
    QPainterPath m_strokes;
    QPointF m_spotlightCentre{0.35, 0.5};
};

} // namespace shadowlab
