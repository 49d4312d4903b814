#include "widgets/mistakes/Thumbnailer.h"

#include "renderer/core/InputError.h"
#include "renderer/frame/Schedule.h"
#include "renderer/techniques/Techniques.h"
#include "renderer/views/Figure.h"
#include "widgets/core/ErrorCapture.h"

namespace shadowlab {
namespace {

/// Bypasses Renderer::render(), which would evict the caches of the window's state.
QImage renderThumbnail(Renderer& renderer, const SceneState& state)
{
    const RenderContext context(state, renderer.caches(), "thumbnail",
                                {Thumbnailer::imageSize.width(), Thumbnailer::imageSize.height()});
    renderer.executor().run(schedulePasses(planFrame(context).passes, std::nullopt));
    Array2D<Rgba> pixels = renderer.executor().read<Rgba>(context.colorImage());
    // Passes use alpha as a flag.
    for (Rgba& pixel : pixels.cells)
        pixel.a = 255;
    return toImage(pixels);
}

} // namespace

void Thumbnailer::replaceRequests(std::deque<Request> requests)
{
    ++m_generation;
    m_requests = std::move(requests);
    renderNext();
}

void Thumbnailer::prependRequest(Request request)
{
    m_requests.push_front(std::move(request));
    renderNext();
}

void Thumbnailer::renderNext()
{
    if (m_isRendering || m_requests.empty())
        return;
    m_isRendering = true;
    m_renderer.post(*this, [this, request = m_requests.front(), generation = m_generation](Renderer& renderer) {
        QImage image;
        captureError([&] { image = renderThumbnail(renderer, request.state); });
        return [=, this] {
            m_isRendering = false;
            if (generation == m_generation)
                request.onRendered(image);
            renderNext();
        };
    });
    m_requests.pop_front();
}

} // namespace shadowlab
