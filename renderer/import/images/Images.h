#pragma once

#include "renderer/scene/Material.h"

#include <QImage>

namespace shadowlab {

/// Returns an image in Format_RGBA8888, or RGBX8888 if it has no alpha channel. `extension` is used only to detect TGA,
/// which has no magic number. Throws InputError.
QImage decodeImage(const QByteArray& bytes, const QString& extension);

/// Converts to RGBA8888, or RGBX8888 if every texel is opaque, and downscales to limits::maxTextureDimension. The
/// colour of transparent texels is preserved.
SharedImage convertToTexture(QImage image);

} // namespace shadowlab
