#pragma once

#include <QColor>

namespace shadowlab {

/// The contrast ratio of WCAG 2, from 1 to 21.
double computeContrastRatio(const QColor& first, const QColor& second);

/// `color` with the same hue, and the nearest lightness that is legible on a page whose text has `textColor`.
QColor makeLegibleColor(const QColor& color, const QColor& textColor);

} // namespace shadowlab
