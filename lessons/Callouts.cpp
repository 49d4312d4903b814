#include "lessons/Callouts.h"

#include <QPainter>

namespace shadowlab {

void paintCallouts(QPainter& painter, const QRectF& area, const ViewProjection& viewpoint,
                   const std::vector<Callout>& callouts)
{
    const QColor bright(255, 170, 40), dark(15, 15, 20);
    const double lineHeight = painter.fontMetrics().height(), radius = 0.75 * lineHeight;
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Callout& callout : callouts) {
        const glm::vec4 clip = viewpoint.clipFromWorld() * glm::vec4(callout.position, 1);
        if (!(std::abs(clip.x) < clip.w && std::abs(clip.y) < clip.w))
            continue;
        const QPointF centre =
            area.center() + QPointF(clip.x * area.width(), -clip.y * area.height()) / (2 * double(clip.w));
        painter.setBrush(Qt::NoBrush);
        for (const QPen& pen : {QPen(dark, lineHeight / 3), QPen(bright, lineHeight / 6)}) {
            painter.setPen(pen);
            painter.drawEllipse(centre, radius, radius);
        }
        if (callout.label.isEmpty())
            continue;
        QRectF labelRect(0, 0, painter.fontMetrics().horizontalAdvance(callout.label) + lineHeight / 2,
                         1.2 * lineHeight);
        labelRect.moveCenter(centre + QPointF(radius + lineHeight / 4 + labelRect.width() / 2, 0));
        if (labelRect.right() > area.right())
            labelRect.moveRight(centre.x() - radius - lineHeight / 4);
        painter.fillRect(labelRect, dark);
        painter.drawText(labelRect, Qt::AlignCenter, callout.label);
    }
}

} // namespace shadowlab
