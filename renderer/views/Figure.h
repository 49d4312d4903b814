#pragma once

#include "renderer/frame/TextureDesc.h"
#include "renderer/views/Colors.h"

#include <QImage>

#include <functional>

class QPainter;

namespace shadowlab {

/// Paints a diagram into an area, in the painter's font.
using Figure = std::function<void(QPainter& painter, const QRectF& area)>;

// Both scale the font to `size`, and need a QGuiApplication.
QImage renderFigureToImage(const Figure& figure, glm::ivec2 size);
QByteArray renderFigureToSvg(const Figure& figure, glm::ivec2 size);

/// The font size in pixels for an exported image of this `width`.
int getExportFontSize(int width);

QImage toImage(const Array2D<Rgba>& pixels, QImage::Format format = QImage::Format_RGBX8888);
Array2D<Rgba> toPixels(const QImage& image);

inline QColor toQColor(Rgba color)
{
    return {color.r, color.g, color.b, color.a};
}

} // namespace shadowlab
