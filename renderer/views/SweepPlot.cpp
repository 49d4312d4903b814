#include "renderer/views/SweepPlot.h"

#include "renderer/frame/FramePlan.h"
#include "renderer/views/Figure.h"
#include "renderer/views/Legend.h"

#include <QPainter>

namespace shadowlab {
namespace {

constexpr Rgba timeColor{70, 70, 78, 255};
constexpr QColor plotText(25, 25, 30), plotGrid(222, 222, 226);

struct PlotLayout {
    PlotLayout(const QRectF& area, const QFont& font) : em(QFontMetricsF(font).height())
    {
        const QRectF inner = area.adjusted(4.6 * em, 2 * em, -1.6 * em, -2.6 * em);
        error = {inner.topLeft(), QSizeF(inner.width(), 0.7 * inner.height() - em)};
        time = inner.adjusted(0, 0.7 * inner.height() + 0.3 * em, 0, 0);
    }

    double toScreenX(double position) const { return error.left() + position * error.width(); }

    double em;
    QRectF error, time;
};

/// One of the two plots. `toHeightFraction` maps a value to [0, 1].
struct PlotPanel {
    QPainter& painter;
    const PlotLayout& layout;
    QRectF box;
    std::function<double(double)> toHeightFraction;

    double toScreenY(double number) const { return box.bottom() - toHeightFraction(number) * box.height(); }

    void tick(double number, const QString& label) const
    {
        const double y = toScreenY(number), em = layout.em;
        painter.setPen(plotGrid);
        painter.drawLine(QPointF(box.left(), y), QPointF(box.right(), y));
        painter.setPen(plotText);
        painter.drawText(QRectF(box.left() - 5.3 * em, y - em / 2, 5 * em, em), Qt::AlignRight | Qt::AlignVCenter,
                         label);
    }

    void curve(const ParameterSweep& sweep, Rgba color, bool squares, double (*getValue)(const SweepSample&)) const
    {
        QPolygonF points;
        for (const SweepSample& sample : sweep.samples)
            points << QPointF(layout.toScreenX(sweep.toAxisPosition(sample.value)), toScreenY(getValue(sample)));
        painter.setPen(QPen(toQColor(color), layout.em / 8));
        painter.setBrush(toQColor(color));
        painter.drawPolyline(points);
        const double radius = layout.em / 7;
        for (const QPointF point : points) {
            const QRectF mark(point - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
            squares ? painter.drawRect(mark) : painter.drawEllipse(mark);
        }
    }
};

/// Uses a logarithmic axis, since acne and peter-panning can differ by three orders of magnitude.
void paintErrors(QPainter& painter, const PlotLayout& layout, const ParameterSweep& sweep)
{
    std::size_t maximum = 10;
    for (const SweepSample& sample : sweep.samples)
        maximum = std::max({maximum, sample.error.wronglyLit, sample.error.wronglyDark});
    const int decades = int(std::ceil(std::log10(double(maximum))));
    const PlotPanel plot{painter, layout, layout.error,
                         [decades](double count) { return std::log10(count + 1) / decades; }};
    plot.tick(0, "0");
    const int step = int(decades * layout.em / std::max(layout.error.height(), 1.0)) + 1;
    for (int decade = decades; decade > 0; decade -= step)
        plot.tick(std::pow(10, decade), formatCount(std::size_t(std::pow(10, decade))));
    plot.curve(sweep, wronglyLitColor, false, [](const SweepSample& s) { return double(s.error.wronglyLit); });
    plot.curve(sweep, wronglyDarkColor, true, [](const SweepSample& s) { return double(s.error.wronglyDark); });
}

void paintTimes(QPainter& painter, const PlotLayout& layout, const ParameterSweep& sweep)
{
    double maximum = 1;
    for (const SweepSample& sample : sweep.samples)
        maximum = std::max(maximum, sample.milliseconds);
    const double unit = std::pow(10, std::floor(std::log10(maximum))), top = std::ceil(maximum / unit) * unit;
    const PlotPanel plot{painter, layout, layout.time, [top](double time) { return time / top; }};
    for (const double time : {0.0, top})
        plot.tick(time, formatNumber(time) + " ms");
    plot.curve(sweep, timeColor, false, [](const SweepSample& sample) { return sample.milliseconds; });
}

void paintValueAxis(QPainter& painter, const PlotLayout& layout, const ParameterSweep& sweep)
{
    const double em = layout.em, bottom = layout.time.bottom();
    double previousLabelEnd = -std::numeric_limits<double>::max();
    for (const SettingValue& value : sweep.values) {
        const double x = layout.toScreenX(sweep.toAxisPosition(toSettingNumber(value)));
        const double half = painter.fontMetrics().horizontalAdvance(toText(value)) / 2.0 + em / 2;
        if (x - half < previousLabelEnd)
            continue;
        previousLabelEnd = x + half;
        painter.setPen(plotGrid);
        painter.drawLine(QPointF(x, layout.error.top()), QPointF(x, bottom));
        painter.setPen(plotText);
        painter.drawText(QRectF(x - half, bottom + 0.3 * em, 2 * half, em), Qt::AlignCenter, toText(value));
    }
    painter.drawText(QRectF(layout.time.left(), bottom + 1.4 * em, layout.time.width(), em), Qt::AlignCenter,
                     sweep.setting->label);
}

} // namespace

void paintSweep(QPainter& painter, const QRectF& area, const ParameterSweep& sweep, std::optional<double> current)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(area, Qt::white);
    const PlotLayout layout(area, painter.font());
    paintValueAxis(painter, layout, sweep);
    paintErrors(painter, layout, sweep);
    paintTimes(painter, layout, sweep);
    if (current) {
        const double x = layout.toScreenX(sweep.toAxisPosition(*current));
        painter.setPen(QPen(plotText, layout.em / 12, Qt::DashLine));
        painter.drawLine(QPointF(x, layout.error.top()), QPointF(x, layout.time.bottom()));
    }
    painter.setPen(plotText);
    paintLegend(painter, {area.left() + layout.em / 2, area.top(), area.width() - layout.em, 1.5 * layout.em},
                {.swatches = {{wronglyLitColor, "pixels wrongly lit"},
                              {wronglyDarkColor, "pixels wrongly dark"},
                              {timeColor, "time"}}});
    painter.restore();
}

SettingValue sweepValueAt(const QRectF& area, const QFont& font, const ParameterSweep& sweep, QPointF click)
{
    const PlotLayout layout(area, font);
    const auto getDistanceTo = [&](const SettingValue& value) {
        return std::abs(layout.toScreenX(sweep.toAxisPosition(toSettingNumber(value))) - click.x());
    };
    const auto nearest = std::ranges::min_element(sweep.values, {}, getDistanceTo);
    if (nearest != sweep.values.end() && getDistanceTo(*nearest) < layout.em / 3)
        return *nearest;
    return sweep.valueAt(std::clamp((click.x() - layout.error.left()) / std::max(layout.error.width(), 1.0), 0.0, 1.0));
}

} // namespace shadowlab
