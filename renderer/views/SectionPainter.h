#pragma once

#include "renderer/analysis/SectionViewport.h"

class QPainter;

namespace shadowlab {

/// Paints the cross-section with its background, caption and legend, in the painter's font. Adds a magnified inset if
/// the texels at the probe point are too small to see.
void paintSection(QPainter& painter, const QRectF& area, const CrossSection& section, const SectionViewport& viewport);

} // namespace shadowlab
