#pragma once

#include "widgets/view/Gizmos.h"

#include <QColor>

class QPainter;

namespace shadowlab {

// Primitives for annotating a view. Each has a dark outline, for contrast on any image.

inline const QColor pinColor(0, 235, 255);

/// Text on a dark background, beside `anchor` and clamped to `area`. Returns the background's rectangle.
QRectF paintLabel(QPainter& painter, const QRectF& area, QPointF anchor, const QString& text);
void paintGizmo(QPainter& painter, const Gizmo& gizmo, const Scene& scene, QPointF centre);
/// A ring, which is faint if the point is occluded in this view.
void paintRing(QPainter& painter, QPointF at, bool seen, const QColor& color = Qt::white);
/// Four ticks that leave the point itself uncovered.
void paintCross(QPainter& painter, QPointF at, const QColor& color);
/// A dot that is white for a lit tap and black for one in shadow.
void paintFilterTap(QPainter& painter, QPointF at, double radius, float visibility);
/// A ring for a tap of the blocker search.
void paintSearchTap(QPainter& painter, QPointF at, double radius, bool isBlocker);
/// Lines between pairs of world-space points.
void paintLines(QPainter& painter, const ImageLayout& layout, const std::vector<glm::vec3>& ends, const QColor& color);
/// The edges of `box`, transformed by `worldFromBox`.
std::vector<glm::vec3> listBoxEdges(const Bounds& box, const glm::mat4& worldFromBox);
/// Once a zoomed buffer's texels are large enough, their edges and then their numbers fade in.
void paintTexelNumbers(QPainter& painter, const ViewImage& image, const ImageLayout& layout);

} // namespace shadowlab
