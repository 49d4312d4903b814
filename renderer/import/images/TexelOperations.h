#pragma once

#include "renderer/scene/Material.h"

#include <QImage>

#include <functional>

// Every image here is in Format_RGBA8888 or RGBX8888, and every texel is in [0, 1].
namespace shadowlab {

/// Whether alpha is mostly 0 or 1, as in foliage. False if almost no texel is opaque, as in an unused alpha channel.
bool hasBinaryAlpha(const QImage& image);

/// Whether the texels encode unit vectors with a positive z, which distinguishes a normal map from a height map.
bool isNormalMap(const QImage& image);

/// Estimates the mean from a grid of samples.
glm::vec4 computeMeanTexel(const QImage& image);

/// Applies `combine` to corresponding texels, at the larger of the two sizes. A null `first` is opaque white.
QImage combineImages(const SharedImage& first, const QImage& second,
                     const std::function<glm::vec4(glm::vec4, glm::vec4)>& combine);

/// Makes the texels of colour `key` transparent, and gives them the colour of the other texels so that filtering leaves
/// no fringe. Returns whether there were any.
bool applyColorKey(QImage& image, glm::u8vec3 key);

} // namespace shadowlab
