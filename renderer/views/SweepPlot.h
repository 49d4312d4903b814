#pragma once

#include "renderer/analysis/ParameterSweep.h"

#include <QRectF>

class QFont;
class QPainter;

namespace shadowlab {

/// Plots error (top) and time (bottom) against the setting, in the painter's font. A line marks the `current` value.
/// The horizontal axis is fixed while samples are added.
void paintSweep(QPainter& painter, const QRectF& area, const ParameterSweep& sweep, std::optional<double> current = {});

/// The setting's value at `click`, for a plot with this `area` and `font`. It snaps to a nearby sample.
SettingValue sweepValueAt(const QRectF& area, const QFont& font, const ParameterSweep& sweep, QPointF click);

} // namespace shadowlab
