#pragma once

#include "renderer/analysis/CrossSection.h"

#include <QRectF>

namespace shadowlab {

/// The part of a section that is shown, in the section's own coordinates. All of it is seen in an area of any
/// shape, with more around it along the area's longer side.
struct SectionViewport {
    glm::dvec2 centre{0};
    glm::dvec2 size{1};

    /// The default viewport: the eye, the light, the point and the casters between them.
    static SectionViewport fitSection(const CrossSection& section);
    /// Centred on the point: a few texels wide, or without a map a tenth of the default viewport.
    static SectionViewport fitCloseUp(const CrossSection& section);

    double pixelsPerUnit(const QRectF& area) const;
    QPointF toScreen(const QRectF& area, glm::dvec2 point) const;
    glm::dvec2 fromScreen(const QRectF& area, QPointF point) const;

    /// Moves the figure by this many pixels.
    void pan(const QRectF& area, QPointF pixels);
    /// Magnifies the figure, keeping what is at `fixed` in place.
    void zoom(const QRectF& area, QPointF fixed, double factor);
};

} // namespace shadowlab
