#include "widgets/view/OverlayPainting.h"

#include "widgets/core/FlatStyle.h"

#include <QPainter>
#include <QPainterPath>
#include <glm/gtx/component_wise.hpp>

namespace shadowlab {
namespace {

const QColor labelColor(15, 15, 20, 205), outlineColor(15, 15, 20, 130);

/// Annotations scale with the font, which is larger in presentation mode.
double computeAnnotationScale(const QPainter& painter)
{
    return std::max(1.0, painter.fontMetrics().height() / 17.0);
}

void strokeWithOutline(QPainter& painter, const QPainterPath& path, QPen pen)
{
    pen.setWidthF(pen.widthF() * computeAnnotationScale(painter));
    pen.setCapStyle(Qt::RoundCap);
    pen.setJoinStyle(Qt::RoundJoin);
    painter.strokePath(path, QPen(outlineColor, pen.widthF() + 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.strokePath(path, pen);
}

/// A gizmo's shapes in units of its radius, aimed along +x.
struct GizmoShape {
    QPainterPath body, lines, glow;
};

GizmoShape makeLightShape(const Light& light)
{
    GizmoShape shape;
    const auto addPolyline = [&](const QList<QPointF>& points) { shape.lines.addPolygon(QPolygonF(points)); };
    if (light.type == Light::Type::Directional) {
        for (const double y : {-0.9, 0.0, 0.9}) {
            addPolyline({{-1.3, y}, {1.3, y}});
            addPolyline({{0.85, y - 0.3}, {1.3, y}, {0.85, y + 0.3}});
        }
        return shape;
    }
    shape.body.addEllipse(QPointF(), 0.55, 0.55);
    if (light.type == Light::Type::Spot) {
        constexpr double length = 3.5;
        shape.glow.moveTo(0, 0);
        shape.glow.arcTo(-length, -length, 2 * length, 2 * length, -light.fov / 2, light.fov);
        addPolyline(
            {QLineF::fromPolar(length, -light.fov / 2).p2(), {}, QLineF::fromPolar(length, light.fov / 2).p2()});
        return shape;
    }
    for (int degrees = 0; degrees < 360; degrees += 45)
        addPolyline({QLineF::fromPolar(0.95, degrees).p2(), QLineF::fromPolar(1.3, degrees).p2()});
    return shape;
}

GizmoShape makeCameraShape()
{
    GizmoShape shape;
    shape.body.setFillRule(Qt::WindingFill);
    shape.body.addRoundedRect(QRectF(-1.1, -0.6, 1.5, 1.2), 0.2, 0.2);
    shape.body.addPolygon(QPolygonF(QList<QPointF>{{0.3, 0}, {1.2, -0.6}, {1.2, 0.6}, {0.3, 0}}));
    return shape;
}

QColor chooseLightColor(const Light& light)
{
    const glm::vec3 tint = light.color + 1e-3f, bright = tint / glm::compMax(tint);
    return glm::compMin(bright) > 0.9f ? QColor(255, 214, 64) : QColor::fromRgbF(bright.r, bright.g, bright.b);
}

} // namespace

QRectF paintLabel(QPainter& painter, const QRectF& area, QPointF anchor, const QString& text)
{
    constexpr int flags = Qt::AlignCenter | Qt::TextWordWrap;
    QRectF background = painter.boundingRect(area.adjusted(8, 0, -8, 0), flags, text).adjusted(-6, -3, 6, 3);
    background.moveTopLeft(anchor);
    background.moveLeft(std::max(area.left() + 2, std::min(background.left(), area.right() - background.width() - 2)));
    if (background.bottom() > area.bottom() - 2)
        background.moveBottom(std::min(anchor.y() - 2 * gizmoRadius, area.bottom()) - 2);
    fillRoundedRect(painter, background, labelColor);
    painter.setPen(Qt::white);
    painter.drawText(background, flags, text);
    return background;
}

void paintGizmo(QPainter& painter, const Gizmo& gizmo, const Scene& scene, QPointF centre)
{
    const Light* light = gizmo.light ? &scene.lights[*gizmo.light] : nullptr;
    const double radius = 1.1 * gizmoRadius * std::min(computeAnnotationScale(painter), 1.5);
    const QColor color = light ? chooseLightColor(*light) : QColor(110, 180, 255);
    const GizmoShape shape = light ? makeLightShape(*light) : makeCameraShape();
    const bool isPointLight = light && light->type == Light::Type::Point;
    const QTransform viewFromShape = QTransform::fromTranslate(gizmo.at.x(), gizmo.at.y())
                                         .rotate(isPointLight ? 0 : -gizmo.aimDegrees)
                                         .scale(radius, radius);
    QPainterPath lines = viewFromShape.map(shape.lines), glow = viewFromShape.map(shape.glow);
    if (gizmo.diskRadius > 0.55 * radius) {
        QPainterPath disk;
        disk.addEllipse(gizmo.at, gizmo.diskRadius, gizmo.diskRadius);
        if (isPointLight)
            lines.clear();
        lines.addPath(disk);
        glow = glow.united(disk);
    }
    if (gizmo.offScreen) {
        const double outwards = QLineF(centre, gizmo.at).angle();
        lines.moveTo(gizmo.at + QLineF::fromPolar(1.65 * radius, outwards - 12).p2());
        lines.lineTo(gizmo.at + QLineF::fromPolar(1.95 * radius, outwards).p2());
        lines.lineTo(gizmo.at + QLineF::fromPolar(1.65 * radius, outwards + 12).p2());
    }
    painter.fillPath(glow, QColor(color.red(), color.green(), color.blue(), 90));
    strokeWithOutline(painter, lines, QPen(color, 1.6));
    painter.strokePath(viewFromShape.map(shape.body),
                       QPen(outlineColor, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.fillPath(viewFromShape.map(shape.body), color);
}

void paintFilterTap(QPainter& painter, QPointF at, double radius, float visibility)
{
    const float grey = std::clamp(visibility, 0.f, 1.f);
    painter.setPen(grey > 0.5f ? Qt::black : Qt::white);
    painter.setBrush(QColor::fromRgbF(grey, grey, grey));
    painter.drawEllipse(at, radius, radius);
}

void paintSearchTap(QPainter& painter, QPointF at, double radius, bool isBlocker)
{
    painter.setPen(QPen(isBlocker ? QColor(255, 90, 70) : QColor(0, 110, 200), 1.4));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(at, radius, radius);
}

void paintRing(QPainter& painter, QPointF at, bool seen, const QColor& color)
{
    QPainterPath ring;
    ring.addEllipse(at, 6 * computeAnnotationScale(painter), 6 * computeAnnotationScale(painter));
    painter.save();
    painter.setOpacity(seen ? 1 : 0.5);
    strokeWithOutline(painter, ring, QPen(color, seen ? 2 : 1));
    painter.restore();
}

void paintCross(QPainter& painter, QPointF at, const QColor& color)
{
    QPainterPath ticks;
    for (const QPointF direction : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)}) {
        ticks.moveTo(at + 4 * direction);
        ticks.lineTo(at + 11 * computeAnnotationScale(painter) * direction);
    }
    strokeWithOutline(painter, ticks, QPen(color, 2));
}

void paintLines(QPainter& painter, const ImageLayout& layout, const std::vector<glm::vec3>& ends, const QColor& color)
{
    QPainterPath path;
    for (std::size_t i = 0; i + 1 < ends.size(); i += 2) {
        const std::optional<QPointF> from = layout.project(ends[i]), to = layout.project(ends[i + 1]);
        if (from && to) {
            path.moveTo(*from);
            path.lineTo(*to);
        }
    }
    strokeWithOutline(painter, path, QPen(color, 1.3));
}

std::vector<glm::vec3> listBoxEdges(const Bounds& box, const glm::mat4& worldFromBox)
{
    std::vector<glm::vec3> ends;
    const auto corners = box.corners();
    for (int corner = 0; corner < 8; ++corner)
        for (const int axis : {1, 2, 4})
            if (!(corner & axis))
                ends.insert(ends.end(), {transformPoint(worldFromBox, corners[corner]),
                                         transformPoint(worldFromBox, corners[corner | axis])});
    return ends;
}

void paintTexelNumbers(QPainter& painter, const ViewImage& image, const ImageLayout& layout)
{
    const glm::vec2 texels = image.texels;
    const QSizeF cell = layout.toWidget(Region{glm::vec2(0), 1.f / glm::max(texels, 1.f)}).size();
    if (!image.describe || std::min(cell.width(), cell.height()) < painter.fontMetrics().height())
        return;
    painter.save();
    painter.setClipRect(layout.rect());
    const glm::ivec2 first = image.zoom.low * texels, last = image.zoom.high * texels;
    for (glm::ivec2 at = first; at.y <= last.y; ++at.y) {
        for (at.x = first.x; at.x <= last.x; ++at.x) {
            const QRectF box = layout.toWidget(Region{glm::vec2(at) / texels, glm::vec2(at + 1) / texels});
            const QString number = layout.readout((box & layout.rect()).center()).section(',', 0, 0).section(':', 0, 0);
            painter.setOpacity(1);
            painter.setPen(QColor(0, 0, 0, 70));
            painter.setBrush(Qt::NoBrush);
            painter.drawRect(box);
            painter.setOpacity(
                std::clamp((box.width() - painter.fontMetrics().horizontalAdvance(number)) / 8, 0.0, 1.0));
            for (const auto& [shift, color] : {std::pair(1, Qt::black), {0, Qt::white}}) {
                painter.setPen(color);
                painter.drawText(box.translated(shift, shift), Qt::AlignCenter, number);
            }
        }
    }
    painter.restore();
}

} // namespace shadowlab
