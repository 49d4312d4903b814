#pragma once

#include <QImage>

#include <vector>

namespace shadowlab {

/// A texture's levels, from these RGBA bytes down to one texel. Only the first keeps its alpha.
/// glGenerateMipmap() would have Mesa compile a shader at every start.
std::vector<QImage> generateMipmaps(const QImage& image);

} // namespace shadowlab
