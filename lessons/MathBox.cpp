#include "lessons/MathBox.h"

#include <QFont>
#include <QFontMetricsF>
#include <QTransform>

#include <algorithm>

namespace shadowlab {
namespace {

constexpr double mathAxis = 0.3; // The height of a minus sign above the baseline.
constexpr double ruleWidth = 0.06, clearance = 0.16;

MathBox strokePath(const QPainterPath& line, double width)
{
    QPainterPathStroker stroker;
    stroker.setWidth(ruleWidth);
    // The stroker flattens curves to within a fraction of a unit, which here is a whole em.
    stroker.setCurveThreshold(0.001);
    const QRectF bounds = line.boundingRect();
    return {stroker.createStroke(line), width, -bounds.top(), bounds.bottom()};
}

MathBox makeDelimiter(QChar shape, double top, double bottom)
{
    constexpr double width = 0.42, tip = 0.32, back = 0.1;
    const double middle = (top + bottom) / 2, bend = std::min(0.4, (bottom - top) / 4);
    QPainterPath line({tip, top});
    if (shape == '(' || shape == ')') {
        line.cubicTo({0.03, top + 1.5 * bend}, {0.03, bottom - 1.5 * bend}, {tip, bottom});
    } else if (shape == '[' || shape == ']') {
        line.addPolygon(QPolygonF({{tip, top}, {back, top}, {back, bottom}, {tip, bottom}}));
    } else if (shape == '{') {
        line.cubicTo({0, top}, {tip, middle}, {0, middle});
        line.cubicTo({tip, middle}, {0, bottom}, {tip, bottom});
    } else if (shape == '|') {
        line.lineTo(tip, bottom);
    } else {
        return {};
    }
    return strokePath(shape == ')' || shape == ']' ? QTransform(-1, 0, 0, 1, width, 0).map(line) : line, width);
}

} // namespace

MathBox MathBox::text(const QString& text, Face face)
{
    constexpr int em = 100;
    QFont font("DejaVu Serif");
    font.setStyleHint(QFont::Serif);
    font.setPixelSize(em);
    font.setItalic(face == Face::Italic);
    font.setBold(face == Face::Bold);
    QPainterPath outline;
    outline.addText(0, 0, font, text);
    const QRectF bounds = outline.boundingRect();
    return MathBox{outline, std::max(QFontMetricsF(font).horizontalAdvance(text), bounds.right()), -bounds.top(),
                   bounds.bottom()}
        .scaled(1.0 / em);
}

MathBox MathBox::fraction(const MathBox& upper, const MathBox& lower)
{
    const double width = std::max(upper.width, lower.width) + 2 * clearance;
    QPainterPath rule({clearance / 2, -mathAxis});
    rule.lineTo(width - clearance / 2, -mathAxis);
    MathBox box = strokePath(rule, width);
    box.overlay(upper, (width - upper.width) / 2, -mathAxis - clearance - std::max(upper.descent, 0.1));
    box.overlay(lower, (width - lower.width) / 2, -mathAxis + clearance + std::max(lower.ascent, 0.7));
    return box;
}

MathBox MathBox::root(const MathBox& inside)
{
    constexpr double sign = 0.65;
    const double top = -inside.ascent - clearance, end = sign + inside.width + clearance;
    QPainterPath line;
    line.addPolygon(QPolygonF({{0.05, -0.3}, {0.15, -0.38}, {0.32, inside.descent + 0.05}, {0.55, top}, {end, top}}));
    MathBox box = strokePath(line, end);
    box.overlay(inside, sign, 0);
    return box;
}

MathBox MathBox::grid(const std::vector<std::vector<MathBox>>& rows)
{
    constexpr double columnGap = 0.9, rowGap = 0.25;
    std::vector<double> widths;
    for (const std::vector<MathBox>& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], row[i].width);
    }
    MathBox table;
    double top = 0;
    for (const std::vector<MathBox>& row : rows) {
        MathBox line{.ascent = 0.78, .descent = 0.12};
        double x = 0;
        for (std::size_t i = 0; i < row.size(); x += widths[i++] + columnGap)
            line.overlay(row[i], x + (widths[i] - row[i].width) / 2, 0);
        table.overlay(line, 0, top + line.ascent);
        top = table.descent + rowGap;
    }
    MathBox box;
    box.overlay(table, 0, -mathAxis - table.descent / 2);
    return box;
}

MathBox MathBox::withDelimiters(QChar left, QChar right) const
{
    const double halfHeight = std::max({ascent - mathAxis, descent + mathAxis, 0.5}) + 0.08;
    MathBox box = makeDelimiter(left, -mathAxis - halfHeight, -mathAxis + halfHeight);
    box += *this;
    return box += makeDelimiter(right, -mathAxis - halfHeight, -mathAxis + halfHeight);
}

MathBox MathBox::withScripts(const MathBox& lower, const MathBox& upper) const
{
    constexpr double scriptScale = 0.72;
    MathBox box = *this;
    if (lower.width > 0)
        box.overlay(lower.scaled(scriptScale), width + 0.03, std::max(0.22, descent));
    if (upper.width > 0)
        box.overlay(upper.scaled(scriptScale), width + 0.03, -std::max(0.42, ascent - 0.35));
    return box;
}

MathBox MathBox::scaled(double factor) const
{
    return {QTransform::fromScale(factor, factor).map(outline), factor * width, factor * ascent, factor * descent};
}

void MathBox::overlay(const MathBox& other, double x, double y)
{
    outline.addPath(other.outline.translated(x, y));
    outline.setFillRule(Qt::WindingFill);
    width = std::max(width, x + other.width);
    ascent = std::max(ascent, other.ascent - y);
    descent = std::max(descent, other.descent + y);
}

MathBox& MathBox::operator+=(const MathBox& next)
{
    overlay(next, width, 0);
    return *this;
}

} // namespace shadowlab
