#pragma once

#include "widgets/core/Session.h"
#include "widgets/view/ImageLayout.h"

#include <QOpenGLTextureBlitter>
#include <QOpenGLWidget>

namespace shadowlab {

/// A texture and its rectangle in a canvas. The camera view has several during a comparison.
struct Tile {
    std::shared_ptr<const SharedTexture> texture;
    QRectF targetRect, clipRect;
    const VariantResult* variant = nullptr;
};

/// Presents one view's texture, and requests that view at its own size while it is visible.
class ViewCanvas : public QOpenGLWidget {
    Q_OBJECT

public:
    ViewCanvas(Session& session, View view, QWidget* parent);

    View view() const { return m_request.view; }
    /// The newest frame that has this view. Both are null until there is one.
    const std::shared_ptr<const Frame>& frame() const { return m_frame; }
    const ViewImage* image() const { return m_frame ? m_frame->findViewImage(view()) : nullptr; }
    std::optional<ImageLayout> imageLayout() const;

    std::vector<Tile> tiles() const;
    /// The divider's x coordinate, if two images share the canvas.
    std::optional<double> divider() const;
    void moveDivider(double x);

    /// False for a dock behind another tab, which Qt still reports as visible.
    void setOnScreen(bool onScreen);
    /// Requests the image at this size, instead of the canvas's own.
    void setRenderSize(std::optional<QSize> size);
    const ViewRequest& request() const { return m_request; }
    void changeRequest(const std::function<void(ViewRequest&)>& change);

signals:
    void imageChanged();

protected:
    void paintGL() override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void updateFrame();
    void sendRequest();
    PixelRect toDevicePixels(const QRectF& area) const;
    PixelRect computeTargetRect(const Tile& tile) const;
    void present(const Tile& tile);
    void stretch(const SharedTexture& texture, const PixelRect& target);

    Session& m_session;
    ViewRequest m_request;
    QOpenGLTextureBlitter m_blitter;
    double m_dividerFraction = 0.5;
    bool m_shown = false, m_onScreen = true, m_hasRequest = false;
    std::optional<QSize> m_renderSize;
    std::shared_ptr<const Frame> m_frame;
    /// Retained for one more frame, since the driver may still be reading its textures.
    std::shared_ptr<const Frame> m_previousFrame;
};

} // namespace shadowlab
