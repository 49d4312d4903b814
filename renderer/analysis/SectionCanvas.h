#pragma once

#include "renderer/analysis/NamedColors.h"
#include "renderer/analysis/SectionViewport.h"

#include <QPen>

class QPainter;

namespace shadowlab {

/// Draws in a section's coordinates. It clips shapes to its area itself: deep zooms would overflow QPainter's
/// coordinates, and Qt's SVG writer ignores clipping.
class SectionCanvas {
public:
    SectionCanvas(QPainter& painter, const QRectF& area, const SectionViewport& viewport);

    QPointF toScreen(glm::vec2 point) const { return m_viewport.toScreen(m_area, point); }
    double pixelsPerUnit() const { return m_viewport.pixelsPerUnit(m_area); }
    bool shows(glm::vec2 point) const { return m_area.contains(toScreen(point)); }
    /// The font's line height, which is the unit of every size in the figure.
    double em() const { return m_em; }
    /// `weight` is 1 for an ordinary line.
    QPen pen(QColor color, double weight, Qt::PenStyle style = Qt::SolidLine) const;

    void stroke(const Polyline& line, const QPen& pen);
    void fill(const Polyline& polygon, QColor color);
    void dot(glm::vec2 centre, double radiusInEms, QColor inside, const QPen& outlinePen);
    /// Clips a segment to the canvas's area.
    std::optional<std::array<glm::vec2, 2>> clipSegment(glm::vec2 from, glm::vec2 to) const;

    /// Beside the point, in the direction `side`, or at the nearest position that overlaps no earlier label.
    void label(glm::vec2 point, glm::vec2 side, const QString& text, QColor color,
               QColor backgroundColor = {255, 255, 255, 200});
    /// Draws the first of `texts` that fits under the clipped segment, rotated to its direction.
    void drawSegmentLabel(glm::vec2 from, glm::vec2 to, const QStringList& texts, QColor color);
    /// Keeps later labels off this part of the area.
    void reserve(const QRectF& box) { m_reservedRects.push_back(box); }

private:
    std::array<glm::vec4, 4> getClipPlanes() const;

    QPainter& m_painter;
    QRectF m_area;
    SectionViewport m_viewport;
    double m_em;
    std::vector<QRectF> m_reservedRects;
};

/// After Okabe and Ito's colours, which colour-blind readers can tell apart. The figure is on white, for print.
namespace hue {
constexpr QColor toInk(glm::vec3 color, float brightness = 1)
{
    return {int(255 * brightness * color.x), int(255 * brightness * color.y), int(255 * brightness * color.z)};
}

inline constexpr QColor surface(25, 25, 30), solid(150, 150, 150, 70), faint(120, 120, 125);
inline constexpr QColor sunlight = toInk(palette::light, 0.94f), sunText = toInk(palette::light, 0.55f),
                        beam(255, 246, 205), probedTexel(255, 220, 110);
inline constexpr QColor
    eye = toInk(palette::camera),
    shadow(196, 204, 226), stairs = toInk(palette::shadow, 0.7f), stored = toInk(palette::occluder, 0.8f);
inline constexpr QColor front = toInk(palette::frontFace), back = toInk(palette::backFace);
} // namespace hue

inline glm::vec2 getUpwardNormal(glm::vec2 direction)
{
    return direction.x > 0 ? glm::vec2(-direction.y, direction.x) : glm::vec2(direction.y, -direction.x);
}

} // namespace shadowlab
