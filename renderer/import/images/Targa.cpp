#include "renderer/import/images/Targa.h"

#include <QtEndian>

namespace shadowlab {
namespace {

enum TargaHeaderOffset {
    IdLength = 0,
    ColorMapType = 1,
    ImageType = 2,
    ColorMapStart = 3,
    ColorMapLength = 5,
    ColorMapDepth = 7,
    Width = 12,
    Height = 14,
    PixelDepth = 16,
    Descriptor = 17,
    HeaderSize = 18
};
constexpr int colorMappedType = 1, trueColorType = 2, grayscaleType = 3, runLengthBit = 8;
constexpr int alphaDepthMask = 0x0f, rightToLeftBit = 0x10, topToBottomBit = 0x20;

bool isTargaColorDepth(int bits)
{
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

/// `size` is in bytes. Two bytes hold five bits for each channel, and one that is alpha if `hasAlphaBit`.
QRgb decodeTargaColor(const uchar* bytes, int size, bool hasAlphaBit)
{
    if (size > 2)
        return qRgba(bytes[2], bytes[1], bytes[0], size == 4 ? bytes[3] : 255);
    const int bits = qFromLittleEndian<quint16>(bytes);
    const auto getChannel = [&](int shift) { return (bits >> shift & 31) * 255 / 31; };
    return qRgba(getChannel(10), getChannel(5), getChannel(0), hasAlphaBit && bits >> 15 == 0 ? 0 : 255);
}

/// Returns nothing if the pixel is an index outside the colour map.
std::optional<QRgb> decodeTargaPixel(const uchar* header, const uchar* pixel, int size)
{
    const int imageType = header[ImageType] & ~runLengthBit;
    const bool hasAlphaBit = (header[Descriptor] & alphaDepthMask) != 0;
    if (imageType == trueColorType)
        return decodeTargaColor(pixel, size, hasAlphaBit);
    if (imageType == grayscaleType)
        return qRgba(pixel[0], pixel[0], pixel[0], size == 2 ? pixel[1] : 255);
    const int index =
        (size == 2 ? qFromLittleEndian<quint16>(pixel) : pixel[0]) - qFromLittleEndian<quint16>(header + ColorMapStart);
    if (index < 0 || index >= qFromLittleEndian<quint16>(header + ColorMapLength))
        return {};
    const int entrySize = (header[ColorMapDepth] + 7) / 8;
    return decodeTargaColor(header + HeaderSize + header[IdLength] + index * entrySize, entrySize, hasAlphaBit);
}

} // namespace

bool isTarga(QByteArrayView bytes)
{
    if (bytes.size() < HeaderSize || uchar(bytes[ColorMapType]) > 1)
        return false;
    const int imageType = bytes[ImageType] & ~runLengthBit, bits = uchar(bytes[PixelDepth]);
    if (imageType == trueColorType)
        return isTargaColorDepth(bits);
    const bool hasColorMap = bytes[ColorMapType] == 1 && isTargaColorDepth(uchar(bytes[ColorMapDepth]));
    return (bits == 8 || bits == 16) && (imageType == grayscaleType || (imageType == colorMappedType && hasColorMap));
}

QSize readTargaSize(QByteArrayView bytes)
{
    return {qFromLittleEndian<quint16>(bytes.data() + Width), qFromLittleEndian<quint16>(bytes.data() + Height)};
}

QImage decodeTarga(QByteArrayView bytes)
{
    const auto* data = reinterpret_cast<const uchar*>(bytes.data());
    const int pixelSize = (data[PixelDepth] + 7) / 8;
    QImage image(readTargaSize(bytes), QImage::Format_ARGB32);
    auto* pixel = reinterpret_cast<QRgb*>(image.bits());
    qsizetype offset = HeaderSize + data[IdLength];
    if (data[ColorMapType] == 1)
        offset += qFromLittleEndian<quint16>(data + ColorMapLength) * ((data[ColorMapDepth] + 7) / 8);
    for (qsizetype remainingPixels = image.sizeInBytes() / 4; remainingPixels > 0;) {
        qsizetype count = remainingPixels;
        bool isRun = false;
        if ((data[ImageType] & runLengthBit) && offset < bytes.size()) {
            isRun = data[offset] >= 128;
            count = std::min<qsizetype>(remainingPixels, data[offset++] % 128 + 1);
        }
        const qsizetype packetBytes = (isRun ? 1 : count) * pixelSize;
        if (offset + packetBytes > bytes.size())
            return {};
        for (qsizetype i = 0; i < count; ++i) {
            const auto color = decodeTargaPixel(data, data + offset + (isRun ? 0 : i * pixelSize), pixelSize);
            if (!color)
                return {};
            *pixel++ = *color;
        }
        offset += packetBytes;
        remainingPixels -= count;
    }
    return image.mirrored(data[Descriptor] & rightToLeftBit, !(data[Descriptor] & topToBottomBit));
}

} // namespace shadowlab
