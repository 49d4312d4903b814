#pragma once

#include "renderer/views/Renderer.h"

#include <QImage>

namespace shadowlab {

/// Renders `view` at exactly `size`. Numeric views include their legend, which needs a QGuiApplication. The mask is
/// greyscale with alpha, and has no legend. `fontSize` overrides the legend's font size in pixels.
QImage renderViewToImage(Renderer& renderer, const SceneState& state, View view, glm::ivec2 size,
                         std::optional<int> fontSize = {}, const RenderOptions& options = {});

/// Returns the raw values of `view` at `size`, or at native size for the depth map. Depth is 1 where there is no
/// surface.
Array2D<float> renderViewValues(Renderer& renderer, const SceneState& state, View view, glm::ivec2 size);

} // namespace shadowlab
