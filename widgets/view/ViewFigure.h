#pragma once

#include "widgets/view/ViewCanvas.h"

namespace shadowlab {

/// A snapshot of a canvas, to be rendered at print resolution with its annotations, caption and legend.
class ViewFigure {
public:
    /// In pixels, along the image's longer side.
    static constexpr int length = 1600;

    /// The canvas must have an image.
    ViewFigure(const Session& session, const ViewCanvas& canvas);

    /// May be called on any thread. Throws InputError.
    QImage draw(Renderer& renderer) const;

private:
    SceneState m_state;
    std::vector<ViewRequest> m_requests; ///< The canvas's own request comes first.
    RenderOptions m_options;
    QRectF m_shown;            ///< The image's rectangle in the canvas.
    std::vector<Tile> m_tiles; ///< Only the rectangles are set.
};

} // namespace shadowlab
