#include "renderer/import/images/Images.h"

#include "renderer/core/InputError.h"
#include "renderer/import/common/Limits.h"
#include "renderer/import/images/Targa.h"

#include <QBuffer>
#include <QImageReader>

namespace shadowlab {
namespace {

void checkImageSize(QSize size)
{
    if (std::max(size.width(), size.height()) > limits::maxImageDimension)
        throw InputError{.cause = QString("The image size %1 × %2 exceeds the limit of %3 pixels per dimension.")
                                      .arg(size.width())
                                      .arg(size.height())
                                      .arg(limits::maxImageDimension),
                         .remedy = "Downscale the image."};
}

QImage decodeWithQt(QByteArray bytes)
{
    // Qt's default allocation limit rejects an 8K texture.
    static std::once_flag once;
    std::call_once(once, QImageReader::setAllocationLimit,
                   int(4LL * limits::maxImageDimension * limits::maxImageDimension / limits::mebibyte));
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer);
    // Other plugins, such as SVG and PDF, may load external references.
    static const QByteArrayList allowedFormats{"png", "jpeg", "bmp", "gif", "webp", "tiff", "ppm", "pgm", "pbm"};
    if (!allowedFormats.contains(reader.format()))
        return {};
    checkImageSize(reader.size());
    return reader.read();
}

/// Qt's generic conversion premultiplies, which loses the colour of transparent texels. These two steps do not.
void convertToRgba(QImage& image)
{
    if (image.hasAlphaChannel() && image.format() != QImage::Format_RGBA8888)
        image.convertTo(QImage::Format_ARGB32);
    image.convertTo(image.hasAlphaChannel() ? QImage::Format_RGBA8888 : QImage::Format_RGBX8888);
    if (image.isNull())
        throw std::bad_alloc();
}

bool hasTransparentTexels(const QImage& image)
{
    const uchar* bytes = image.constBits();
    for (qsizetype i = 3, end = image.hasAlphaChannel() ? image.sizeInBytes() : 0; i < end; i += 4)
        if (bytes[i] != 255)
            return true;
    return false;
}

/// Scales colour and alpha separately, because QImage::scaled() premultiplies.
QImage downscaleImage(QImage image, QSize size)
{
    const auto scale = [&](const QImage& source, QImage::Format format) {
        return source.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).convertToFormat(format);
    };
    if (!image.hasAlphaChannel())
        return scale(image, QImage::Format_RGBX8888);
    const QImage alpha = scale(image, QImage::Format_Alpha8);
    image.convertTo(QImage::Format_RGBX8888);
    image = scale(image, QImage::Format_RGBA8888);
    for (int y = 0; y < size.height(); ++y) {
        uchar* row = image.scanLine(y);
        for (int x = 0; x < size.width(); ++x)
            row[4 * x + 3] = alpha.constScanLine(y)[x];
    }
    return image;
}

} // namespace

QImage decodeImage(const QByteArray& bytes, const QString& extension)
{
    QImage image;
    if (extension == "tga" && isTarga(bytes)) {
        checkImageSize(readTargaSize(bytes));
        image = decodeTarga(bytes);
    } else {
        image = decodeWithQt(bytes);
    }
    if (image.isNull())
        throw InputError{.cause = "The image is corrupt, or its format is not supported.",
                         .remedy = "Save it as PNG or JPEG."};
    convertToRgba(image);
    return image;
}

SharedImage convertToTexture(QImage image)
{
    convertToRgba(image);
    if (!hasTransparentTexels(image))
        image.reinterpretAsFormat(QImage::Format_RGBX8888);
    const QSize maxSize = image.size().boundedTo({limits::maxTextureDimension, limits::maxTextureDimension});
    if (maxSize != image.size()) {
        const QSize size = image.size().scaled(maxSize, Qt::KeepAspectRatio).expandedTo({1, 1});
        image = downscaleImage(std::move(image), size);
    }
    return std::make_shared<const QImage>(std::move(image));
}

} // namespace shadowlab
