#include "widgets/view/ViewCanvas.h"

#include <QOpenGLExtraFunctions>

namespace shadowlab {

ViewCanvas::ViewCanvas(Session& session, View view, QWidget* parent)
    : QOpenGLWidget(parent), m_session(session), m_request{.view = view}
{
    setObjectName(getViewInfo(view).id + " canvas");
    // Passes store their own data in alpha, which must not reach the compositor.
    setTextureFormat(GL_RGB8);
    setMinimumSize(48, 32);
    connect(&session.latestFrame, &LatestFrame::changed, this, &ViewCanvas::updateFrame);
    connect(&session.document, &Document::replaced, this,
            [this] { changeRequest([&](ViewRequest& request) { request = {request.view}; }); });
}

std::optional<ImageLayout> ViewCanvas::imageLayout() const
{
    return image() ? std::optional(ImageLayout(*image(), tiles().front().targetRect)) : std::nullopt;
}

std::vector<Tile> ViewCanvas::tiles() const
{
    if (!image())
        return {};
    const QRectF area = rect();
    if (view() != View::Camera || m_frame->variants.empty()) {
        const QRectF fitted = ImageLayout(*image(), area).rect();
        return {{image()->texture, fitted, fitted}};
    }
    std::vector<Tile> allTiles;
    for (const VariantResult& variant : m_frame->variants)
        allTiles.push_back({variant.image.texture, area, area, &variant});
    if (const std::optional<double> x = divider()) {
        allTiles[0].clipRect.setRight(*x);
        allTiles[1].clipRect.setLeft(*x);
    }
    for (int i = 0; allTiles.size() == 4 && i < 4; ++i)
        allTiles[i].targetRect = allTiles[i].clipRect =
            QRectF(QPoint(i % 2 * (width() / 2), i / 2 * (height() / 2)), QSize(width() / 2, height() / 2));
    return allTiles;
}

std::optional<double> ViewCanvas::divider() const
{
    const bool split = view() == View::Camera && m_frame && m_frame->variants.size() == 2;
    return split ? std::optional(std::round(m_dividerFraction * width())) : std::nullopt;
}

void ViewCanvas::moveDivider(double x)
{
    m_dividerFraction = std::clamp(x / width(), 0.02, 0.98);
    update();
    emit imageChanged();
}

void ViewCanvas::updateFrame()
{
    const std::shared_ptr<const Frame>& frame = m_session.frame();
    if (frame && !frame->findViewImage(view()) && m_shown && m_onScreen)
        return;
    m_previousFrame = frame ? m_frame : nullptr;
    m_frame = frame && frame->findViewImage(view()) ? frame : nullptr;
    update();
    emit imageChanged();
}

void ViewCanvas::setOnScreen(bool onScreen)
{
    m_onScreen = onScreen;
    sendRequest();
}

void ViewCanvas::setRenderSize(std::optional<QSize> size)
{
    m_renderSize = size;
    sendRequest();
}

void ViewCanvas::changeRequest(const std::function<void(ViewRequest&)>& change)
{
    change(m_request);
    sendRequest();
}

void ViewCanvas::sendRequest()
{
    const QSize pixels = m_renderSize.value_or(size()) * devicePixelRatio();
    m_request.maxSize = glm::max(glm::ivec2(pixels.width(), pixels.height()), 1);
    // A hidden canvas must not withdraw the request of another canvas of the same view.
    if (std::exchange(m_hasRequest, m_shown && m_onScreen) || m_hasRequest)
        m_session.views.setRequest(view(), m_hasRequest ? std::optional(m_request) : std::nullopt);
}

void ViewCanvas::showEvent(QShowEvent* event)
{
    QOpenGLWidget::showEvent(event);
    m_shown = true;
    sendRequest();
}

void ViewCanvas::hideEvent(QHideEvent* event)
{
    QOpenGLWidget::hideEvent(event);
    m_shown = false;
    sendRequest();
}

void ViewCanvas::resizeEvent(QResizeEvent* event)
{
    QOpenGLWidget::resizeEvent(event);
    sendRequest();
}

void ViewCanvas::paintGL()
{
    // A change of device pixel ratio sends no resize event.
    sendRequest();
    QOpenGLExtraFunctions& gl = *context()->extraFunctions();
    gl.glClearColor(float(emptyColor.r) / 255, float(emptyColor.g) / 255, float(emptyColor.b) / 255, 1);
    const std::vector<Tile> allTiles = tiles();
    if (allTiles.size() != 1 || computeTargetRect(allTiles.front()) != PixelRect{.size = m_request.maxSize})
        gl.glClear(GL_COLOR_BUFFER_BIT);

    // Framebuffers are not shared between contexts, so the view makes its own to read the textures through.
    GLuint source = 0;
    gl.glGenFramebuffers(1, &source);
    gl.glBindFramebuffer(GL_READ_FRAMEBUFFER, source);
    for (const Tile& tile : allTiles)
        present(tile);
    gl.glBindFramebuffer(GL_FRAMEBUFFER, defaultFramebufferObject());
    gl.glDeleteFramebuffers(1, &source);
}

PixelRect ViewCanvas::toDevicePixels(const QRectF& area) const
{
    const auto scaled = [this](double x, double y) {
        return glm::ivec2(glm::round(glm::dvec2(x, y) * devicePixelRatio()));
    };
    return {scaled(area.left(), height() - area.bottom()), scaled(area.width(), area.height())};
}

// Within two pixels of the target size, blit unscaled, which is sharper and faster.
PixelRect ViewCanvas::computeTargetRect(const Tile& tile) const
{
    const auto [corner, size] = toDevicePixels(tile.targetRect);
    const bool nearlyFits = glm::all(glm::lessThanEqual(glm::abs(size - tile.texture->size), glm::ivec2(2)));
    return {corner, nearlyFits ? tile.texture->size : size};
}

void ViewCanvas::present(const Tile& tile)
{
    const glm::ivec2 from = tile.texture->size;
    const auto [corner, to] = computeTargetRect(tile);

    QOpenGLExtraFunctions& gl = *context()->extraFunctions();
    if (const PixelRect part = toDevicePixels(tile.clipRect); tile.clipRect != tile.targetRect) {
        gl.glEnable(GL_SCISSOR_TEST);
        gl.glScissor(part.origin.x, part.origin.y, part.size.x, part.size.y);
    }
    if (to == from) {
        gl.glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, tile.texture->name, 0);
        gl.glBlitFramebuffer(0, 0, from.x, from.y, corner.x, corner.y, corner.x + from.x, corner.y + from.y,
                             GL_COLOR_BUFFER_BIT, GL_NEAREST);
    } else {
        stretch(*tile.texture, {corner, to});
    }
    gl.glDisable(GL_SCISSOR_TEST);
}

// glBlitFramebuffer() can stretch too, but Mesa compiles a shader for that in each view and never caches it.
void ViewCanvas::stretch(const SharedTexture& texture, const PixelRect& target)
{
    QOpenGLExtraFunctions& gl = *context()->extraFunctions();
    GLuint sampler = 0;
    gl.glGenSamplers(1, &sampler);
    gl.glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        gl.glSamplerParameteri(sampler, axis, GL_CLAMP_TO_EDGE);
    gl.glBindSampler(0, sampler);
    gl.glViewport(target.origin.x, target.origin.y, target.size.x, target.size.y);
    if (!m_blitter.isCreated())
        m_blitter.create();
    m_blitter.bind();
    m_blitter.blit(texture.name, {}, QOpenGLTextureBlitter::OriginBottomLeft);
    m_blitter.release();
    gl.glDeleteSamplers(1, &sampler);
}

} // namespace shadowlab
