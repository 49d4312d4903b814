#pragma once

#include "widgets/view/ViewCanvas.h"

class QPainter;

namespace shadowlab {

/// The view's one-line caption.
QString makeCaption(const Frame& frame, const ViewImage& image);

/// Outlines, texel values and the pinned point.
void paintAnnotations(QPainter& painter, const Frame& frame, const ViewImage& image, const ImageLayout& layout);
/// The borders and labels of compared variants.
void paintVariants(QPainter& painter, const std::vector<Tile>& tiles);

/// Paints all annotations and gizmos of a canvas, which must have an image. Returns the rectangle of the button that
/// switches to a borrowed view's technique, if any.
QRectF paintCanvasOverlay(QPainter& painter, const Session& session, const ViewCanvas& canvas, bool withGizmos);

} // namespace shadowlab
