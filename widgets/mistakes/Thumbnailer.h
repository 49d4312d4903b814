#pragma once

#include "widgets/core/RenderThread.h"

#include <QImage>

namespace shadowlab {

/// Renders states from their cameras, one at a time, between the window's frames.
class Thumbnailer : public QObject {
    Q_OBJECT

public:
    static constexpr QSize imageSize{640, 360};

    struct Request {
        SceneState state;
        std::function<void(const QImage&)> onRendered; ///< Called on this thread, with a null image on failure.
    };

    explicit Thumbnailer(RenderThread& renderer) : m_renderer(renderer) {}

    /// Cancels all earlier requests.
    void replaceRequests(std::deque<Request> requests);
    void prependRequest(Request request);
    bool isBusy() const { return m_isRendering || !m_requests.empty(); }

private:
    void renderNext();

    RenderThread& m_renderer;
    std::deque<Request> m_requests;
    bool m_isRendering = false;
    int m_generation = 0;
};

} // namespace shadowlab
