#pragma once

#include <QPainterPath>

#include <vector>

namespace shadowlab {

/// A node of a typeset formula, as outlines. Lengths are in ems, from the left end of its baseline, with y downwards.
struct MathBox {
    enum class Face { Upright, Italic, Bold };

    QPainterPath outline;
    double width = 0, ascent = 0, descent = 0;

    static MathBox text(const QString& text, Face face = Face::Upright);
    static MathBox space(double width) { return {.width = width}; }
    static MathBox fraction(const MathBox& upper, const MathBox& lower);
    static MathBox root(const MathBox& inside);
    /// Cells in centred columns, with the whole centred on the height of a minus sign.
    static MathBox grid(const std::vector<std::vector<MathBox>>& rows);

    /// Each delimiter is one of ( ) [ ] { | and gets this box's height. Any other character is omitted.
    MathBox withDelimiters(QChar left, QChar right) const;
    MathBox withScripts(const MathBox& lower, const MathBox& upper) const;
    MathBox scaled(double factor) const;

    /// Adds `other` with its origin at (x, y).
    void overlay(const MathBox& other, double x, double y);
    MathBox& operator+=(const MathBox& next);
};

} // namespace shadowlab
