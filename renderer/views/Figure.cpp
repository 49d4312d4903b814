#include "renderer/views/Figure.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>

#include <cstring>

namespace shadowlab {
namespace {

void paintFigure(QPaintDevice& device, const Figure& figure, glm::ivec2 size)
{
    QPainter painter(&device);
    QFont font = painter.font();
    font.setPixelSize(getExportFontSize(size.x));
    painter.setFont(font);
    figure(painter, QRectF(0, 0, size.x, size.y));
}

} // namespace

int getExportFontSize(int width)
{
    return std::clamp(width / 60, 10, 48);
}

QImage renderFigureToImage(const Figure& figure, glm::ivec2 size)
{
    QImage image(size.x, size.y, QImage::Format_RGB32);
    image.fill(Qt::white);
    paintFigure(image, figure, size);
    return image;
}

QByteArray renderFigureToSvg(const Figure& figure, glm::ivec2 size)
{
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setSize({size.x, size.y});
    generator.setViewBox(QRect(0, 0, size.x, size.y));
    generator.setTitle("ShadowLab");
    paintFigure(generator, figure, size);
    return buffer.data();
}

QImage toImage(const Array2D<Rgba>& pixels, QImage::Format format)
{
    return QImage(&pixels.cells[0].r, pixels.size.x, pixels.size.y, format).mirrored().copy();
}

Array2D<Rgba> toPixels(const QImage& image)
{
    const QImage rows = image.convertToFormat(QImage::Format_RGBA8888).mirrored();
    Array2D<Rgba> pixels({rows.width(), rows.height()});
    std::memcpy(&pixels.cells[0].r, rows.constBits(), rows.sizeInBytes());
    return pixels;
}

} // namespace shadowlab
