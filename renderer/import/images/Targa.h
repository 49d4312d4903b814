#pragma once

#include <QImage>

// Qt's TGA plugin rejects RLE files and files without the optional footer, which excludes most game textures.
namespace shadowlab {

/// Whether the header describes a greyscale, colour-mapped or true-colour image, uncompressed or run-length encoded.
bool isTarga(QByteArrayView bytes);
QSize readTargaSize(QByteArrayView bytes);
/// Returns a null image if the data is truncated, or an index is outside the colour map.
QImage decodeTarga(QByteArrayView bytes);

} // namespace shadowlab
