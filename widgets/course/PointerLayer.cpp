#include "widgets/course/PointerLayer.h"

#include <QMouseEvent>
#include <QPainter>

namespace shadowlab {

PointerLayer::PointerLayer(QWidget* parent) : QWidget(parent)
{
    setMouseTracking(true);
    applyMode();
}

void PointerLayer::setTool(PointerTool tool)
{
    m_tool = tool;
    if (const QPoint cursor = mapFromGlobal(QCursor::pos()); rect().contains(cursor))
        m_spotlightCentre = normalizePosition(cursor);
    applyMode();
}

void PointerLayer::setBlank(bool isBlank)
{
    m_isBlank = isBlank;
    applyMode();
}

void PointerLayer::clearStrokes()
{
    m_strokes.clear();
    update();
}

void PointerLayer::applyMode()
{
    setAttribute(Qt::WA_TransparentForMouseEvents, m_tool == PointerTool::None && !m_isBlank);
    setCursor(m_tool == PointerTool::Pen && !m_isBlank ? Qt::CrossCursor : Qt::BlankCursor);
    update();
    emit changed();
}

QPointF PointerLayer::normalizePosition(QPointF position) const
{
    return {position.x() / width(), position.y() / height()};
}

void PointerLayer::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    if (m_isBlank)
        return painter.fillRect(rect(), Qt::black);
    painter.setRenderHint(QPainter::Antialiasing);
    const QTransform widgetFromNormalized = QTransform::fromScale(width(), height());
    // The white outline gives contrast on any image.
    const double penWidth = height() / 130.0;
    for (const auto& [color, scale] : {std::pair(QColor(Qt::white), 1.6), {QColor(235, 20, 70), 1.0}})
        painter.strokePath(widgetFromNormalized.map(m_strokes),
                           QPen(color, scale * penWidth, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    if (m_tool != PointerTool::Spotlight)
        return;
    QPainterPath surroundings;
    surroundings.addRect(rect());
    surroundings.addEllipse(widgetFromNormalized.map(m_spotlightCentre), height() / 7.0, height() / 7.0);
    painter.fillPath(surroundings, QColor(0, 0, 0, 175));
}

void PointerLayer::mousePressEvent(QMouseEvent* event)
{
    if (m_isBlank)
        return setBlank(false);
    if (m_tool != PointerTool::Pen || event->button() != Qt::LeftButton)
        return;
    // The short segment makes a click without a drag visible as a dot.
    m_strokes.moveTo(normalizePosition(event->position()));
    m_strokes.lineTo(normalizePosition(event->position() + QPointF(0.5, 0)));
    update();
}

void PointerLayer::mouseMoveEvent(QMouseEvent* event)
{
    if (m_tool == PointerTool::Spotlight)
        m_spotlightCentre = normalizePosition(event->position());
    else if (m_tool == PointerTool::Pen && event->buttons().testFlag(Qt::LeftButton) && !m_strokes.isEmpty())
        m_strokes.lineTo(normalizePosition(event->position()));
    else
        return;
    update();
}

} // namespace shadowlab
