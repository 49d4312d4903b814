#pragma once

#include <QProxyStyle>

namespace shadowlab {

/// Fusion without its gradients, bevels and grips. Every colour comes from the palette.
class FlatStyle : public QProxyStyle {
public:
    FlatStyle() : QProxyStyle("Fusion") {}

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override;
    QRect subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                         const QWidget* widget) const override;
    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override;
    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override;
    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override;
};

/// Fills `area` with antialiased corners of radius spacing::cornerRadius.
void fillRoundedRect(QPainter& painter, const QRectF& area, const QBrush& brush);

/// The translucent highlight behind a checked button or the current line, over which normal text stays legible.
QColor getSelectionTint(const QPalette& palette);

} // namespace shadowlab
