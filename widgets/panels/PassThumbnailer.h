#pragma once

#include "renderer/views/PassThumbnails.h"
#include "widgets/core/Animator.h"
#include "widgets/core/FrameScheduler.h"

namespace shadowlab {

/// Renders thumbnails of the latest frame's passes once the window has been idle for a moment. Any change of the state
/// cancels the work, so it never delays a drag or an animation.
class PassThumbnailer : public QObject {
    Q_OBJECT

public:
    PassThumbnailer(Session& session, RenderThread& renderThread, FrameScheduler& scheduler, Animator& animator);
    ~PassThumbnailer() override { m_cancellation.request_stop(); }

    void setRequestedPasses(std::set<std::size_t> passIndices);
    /// Null if there is none yet. Until it is replaced, it may be that of an earlier state with the same pass.
    QImage findThumbnail(const Pass& pass) const { return m_thumbnails.value(pass.id); }
    /// Whether a requested thumbnail is missing or stale, and will be rendered.
    bool isBusy() const { return m_idleTimer.isActive() || m_isRendering; }

signals:
    void changed();

private:
    void restartIdleTimer();
    std::set<std::size_t> findStalePasses() const;
    void renderStalePasses();

    Session& m_session;
    RenderThread& m_renderThread;
    FrameScheduler& m_scheduler;
    Animator& m_animator;
    std::set<std::size_t> m_requestedPasses;
    QHash<QString, QImage> m_thumbnails; ///< By pass id.
    SceneState m_renderedState;
    std::set<std::size_t> m_renderedPasses; ///< Those whose thumbnails show `m_renderedState`.
    std::stop_source m_cancellation;
    bool m_isRendering = false;
    SingleShotTimer m_idleTimer{300, [this] { renderStalePasses(); }};
};

} // namespace shadowlab
