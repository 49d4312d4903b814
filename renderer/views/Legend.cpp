#include "renderer/views/Legend.h"

#include "renderer/views/Figure.h"

#include <QLinearGradient>
#include <QPainter>

namespace shadowlab {
namespace {

/// Widths of a legend's parts in one font.
struct LegendMetrics {
    QFontMetricsF font;

    double gap() const { return font.height() / 2; }
    double box() const { return font.height() * 0.75; }
    double measureSwatch(const Legend::Swatch& swatch) const
    {
        return box() + gap() * 1.4 + font.horizontalAdvance(swatch.label);
    }
    double measureTicks(const Legend& legend) const
    {
        double width = 0;
        for (const QString& tick : legend.ticks)
            width += font.horizontalAdvance(tick) + 1.5 * gap();
        return width;
    }
    double measureSwatchesAndText(const Legend& legend) const
    {
        double width = font.horizontalAdvance(legend.text);
        for (const Legend::Swatch& swatch : legend.swatches)
            width += measureSwatch(swatch);
        return width;
    }
};

/// Draws the tick labels over the ramp, in black or white for contrast.
void paintRamp(QPainter& painter, const QRectF& bar, const Legend& legend)
{
    QLinearGradient gradient(bar.topLeft(), bar.topRight());
    for (std::size_t i = 0; i < legend.ramp.size(); ++i)
        gradient.setColorAt(double(i) / double(legend.ramp.size() - 1), toQColor(legend.ramp[i]));
    painter.fillRect(bar, gradient);

    painter.save();
    for (std::size_t i = 0; i < legend.ticks.size(); ++i) {
        const double along = double(i) / double(legend.ticks.size() - 1);
        const QColor behind = toQColor(legend.ramp[std::size_t(along * double(legend.ramp.size() - 1))]);
        const double width = painter.fontMetrics().horizontalAdvance(legend.ticks[i]) + 6;
        painter.setPen(qGray(behind.rgb()) > 130 ? Qt::black : Qt::white);
        painter.drawText(QRectF(bar.left() + along * (bar.width() - width), bar.top(), width, bar.height()),
                         Qt::AlignCenter, legend.ticks[i]);
    }
    painter.restore();
}

} // namespace

void paintLegend(QPainter& painter, const QRectF& area, const Legend& legend)
{
    painter.save();
    const LegendMetrics natural{QFontMetricsF(painter.font())};
    if (const double needed = natural.measureTicks(legend) + natural.measureSwatchesAndText(legend);
        needed > area.width()) {
        QFont font = painter.font();
        font.setPixelSize(int(QFontInfo(font).pixelSize() * std::max(0.72, area.width() / needed)));
        painter.setFont(font);
    }
    const LegendMetrics metrics{QFontMetricsF(painter.font())};
    QRectF rest = area;
    if (!legend.ramp.empty()) {
        const double availableWidth = area.width() - metrics.measureSwatchesAndText(legend),
                     minWidth = metrics.measureTicks(legend);
        const double width = std::clamp(availableWidth, minWidth, 3 * minWidth) - metrics.gap();
        const double height = std::min(area.height(), metrics.font.height() + 1);
        paintRamp(painter, {area.left(), area.center().y() - height / 2, width, height}, legend);
        rest.setLeft(area.left() + width + metrics.gap());
    }
    for (const Legend::Swatch& swatch : legend.swatches) {
        const QRectF box(rest.left(), rest.center().y() - metrics.box() / 2, metrics.box(), metrics.box());
        painter.fillRect(box.adjusted(-1, -1, 1, 1), QColor(140, 140, 140));
        painter.fillRect(box, toQColor(swatch.color));
        painter.drawText(rest.adjusted(metrics.box() + 0.4 * metrics.gap(), 0, 0, 0), Qt::AlignVCenter, swatch.label);
        rest.setLeft(rest.left() + metrics.measureSwatch(swatch));
    }
    painter.drawText(rest, Qt::AlignVCenter, metrics.font.elidedText(legend.text, Qt::ElideRight, rest.width() + 2));
    painter.restore();
}

} // namespace shadowlab
