#include "renderer/analysis/SectionCanvas.h"

#include <QPainter>

#include <ranges>

namespace shadowlab {

SectionCanvas::SectionCanvas(QPainter& painter, const QRectF& area, const SectionViewport& viewport)
    : m_painter(painter), m_area(area), m_viewport(viewport), m_em(painter.fontMetrics().height())
{
}

QPen SectionCanvas::pen(QColor color, double weight, Qt::PenStyle style) const
{
    return {color, weight * std::max(1.0, m_em / 14), style, Qt::FlatCap, Qt::RoundJoin};
}

std::array<glm::vec4, 4> SectionCanvas::getClipPlanes() const
{
    const glm::dvec2 low = m_viewport.fromScreen(m_area, m_area.bottomLeft());
    const glm::dvec2 high = m_viewport.fromScreen(m_area, m_area.topRight());
    return {{{1, 0, 0, -low.x}, {-1, 0, 0, high.x}, {0, 1, 0, -low.y}, {0, -1, 0, high.y}}};
}

std::optional<std::array<glm::vec2, 2>> SectionCanvas::clipSegment(glm::vec2 from, glm::vec2 to) const
{
    double entryT = 0, exitT = 1;
    for (const glm::vec4 border : getClipPlanes()) {
        const double before = evaluatePlane(border, {from, 0}), after = evaluatePlane(border, {to, 0});
        if (before < 0 && after < 0)
            return std::nullopt;
        if (before < 0)
            entryT = std::max(entryT, before / (before - after));
        if (after < 0)
            exitT = std::min(exitT, before / (before - after));
    }
    if (entryT > exitT)
        return std::nullopt;
    const auto at = [&](double t) { return glm::vec2(glm::mix(glm::dvec2(from), glm::dvec2(to), t)); };
    return std::array{at(entryT), at(exitT)};
}

void SectionCanvas::stroke(const Polyline& line, const QPen& pen)
{
    m_painter.setPen(pen);
    QPolygonF batch;
    const auto flushBatch = [&] {
        if (batch.size() > 1)
            m_painter.drawPolyline(batch);
        batch.clear();
    };
    // Qt takes far longer over one long, jagged line than over its parts.
    const qsizetype maxBatchSize = pen.style() == Qt::SolidLine ? 64 : 1024;
    for (const auto& [from, to] : std::views::pairwise(line)) {
        const auto part = clipSegment(from, to);
        if (!part || (*part)[0] != from || batch.size() > maxBatchSize)
            flushBatch();
        if (part && batch.isEmpty())
            batch << toScreen((*part)[0]);
        if (part)
            batch << toScreen((*part)[1]);
    }
    flushBatch();
}

void SectionCanvas::fill(const Polyline& polygon, QColor color)
{
    Polygon clippedPolygon;
    for (const glm::vec2 point : polygon)
        clippedPolygon.emplace_back(point, 0);
    for (const glm::vec4 border : getClipPlanes())
        clippedPolygon = clipPolygon(clippedPolygon, border);
    if (clippedPolygon.empty())
        return;
    QPolygonF onScreen;
    for (const glm::vec3 point : clippedPolygon)
        onScreen << toScreen(point);
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(color);
    m_painter.drawPolygon(onScreen, Qt::WindingFill);
}

void SectionCanvas::dot(glm::vec2 centre, double radiusInEms, QColor inside, const QPen& outlinePen)
{
    if (!shows(centre))
        return;
    const double radius = radiusInEms * m_em;
    m_painter.setPen(outlinePen);
    m_painter.setBrush(inside);
    m_painter.drawEllipse(toScreen(centre), radius, radius);
    reserve({toScreen(centre) - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)});
}

void SectionCanvas::label(glm::vec2 point, glm::vec2 side, const QString& text, QColor color, QColor backgroundColor)
{
    if (!shows(point))
        return;
    const QSizeF size(m_painter.fontMetrics().horizontalAdvance(text) + 0.4 * m_em, m_em);
    const QPointF anchor = toScreen(point);
    const auto isAvailable = [&](const QRectF& box) {
        return m_area.contains(box) &&
               std::ranges::none_of(m_reservedRects, [&](const QRectF& other) { return other.intersects(box); });
    };
    for (const double gap : {0.5, 1.7, 2.9}) {
        for (const double angleOffset : {0.0, 0.6, -0.6, 1.3, -1.3, 3.14}) {
            const double angle = std::atan2(-side.y, side.x) + angleOffset, x = std::cos(angle), y = std::sin(angle);
            const double distance = gap * m_em + (std::abs(x) * size.width() + std::abs(y) * size.height()) / 2;
            QRectF box({}, size);
            box.moveCenter(side == glm::vec2(0) ? anchor : anchor + QPointF(x, y) * distance);
            if (!isAvailable(box))
                continue;
            m_painter.setPen(pen(color, 0.6));
            if (gap > 1)
                m_painter.drawLine(anchor, QPointF(std::clamp(anchor.x(), box.left(), box.right()),
                                                   std::clamp(anchor.y(), box.top(), box.bottom())));
            m_painter.setPen(Qt::NoPen);
            m_painter.setBrush(backgroundColor);
            m_painter.drawRoundedRect(box, m_em / 4, m_em / 4);
            m_painter.setPen(color);
            m_painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, text);
            reserve(box);
            return;
        }
    }
}

void SectionCanvas::drawSegmentLabel(glm::vec2 from, glm::vec2 to, const QStringList& texts, QColor color)
{
    const auto part = clipSegment(from, to);
    if (!part)
        return;
    const bool pointsLeft = to.x < from.x;
    const QLineF line(toScreen((*part)[pointsLeft]), toScreen((*part)[!pointsLeft]));
    const auto measureWidth = [&](const QString& text) {
        return double(m_painter.fontMetrics().horizontalAdvance(text));
    };
    const auto text =
        std::ranges::find_if(texts, [&](const QString& each) { return measureWidth(each) + 4 * m_em < line.length(); });
    if (text == texts.end())
        return;

    const QRectF box(-measureWidth(*text) / 2, 0.75 * m_em, measureWidth(*text), m_em);
    const QTransform transform = QTransform::fromTranslate(line.center().x(), line.center().y()).rotate(-line.angle());
    m_painter.save();
    m_painter.setTransform(transform, true);
    m_painter.fillRect(box, QColor(255, 255, 255, 200));
    m_painter.setPen(color);
    m_painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, *text);
    m_painter.restore();
    for (int i = 0; i <= int(box.width() / m_em); ++i)
        reserve(QRectF(-0.2 * m_em, -0.2 * m_em, 0.4 * m_em, 0.4 * m_em)
                    .translated(transform.map(QPointF(box.left() + i * m_em, box.center().y()))));
}

} // namespace shadowlab
