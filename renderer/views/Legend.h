#pragma once

#include "renderer/views/Colors.h"

#include <QString>

#include <vector>

class QPainter;
class QRectF;

namespace shadowlab {

/// A one-line legend: a colour ramp with tick labels, then swatches, then text.
struct Legend {
    struct Swatch {
        Rgba color;
        QString label;

        bool operator==(const Swatch&) const = default;
    };

    std::vector<Rgba> ramp;
    std::vector<QString> ticks; ///< Evenly spaced along the ramp.
    std::vector<Swatch> swatches;
    QString text;

    bool operator==(const Legend&) const = default;
};

/// Uses the painter's font and pen, and reduces the font size if the line is wider than `area`.
void paintLegend(QPainter& painter, const QRectF& area, const Legend& legend);

} // namespace shadowlab
