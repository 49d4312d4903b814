#pragma once

#include "widgets/core/FrameCache.h"
#include "widgets/core/RenderThread.h"
#include "widgets/core/Session.h"
#include "widgets/core/SingleShotTimer.h"

#include <stop_token>

namespace shadowlab {

/// Keeps the session's frame up to date. At most one frame is in flight, and of the states that arrive meanwhile only
/// the newest is rendered. It runs on the GUI thread.
class FrameScheduler : public QObject {
    Q_OBJECT

public:
    FrameScheduler(Session& session, RenderThread& renderThread);
    ~FrameScheduler() override;

    /// Whether the latest frame predates the current state or view requests.
    bool isBehind() const { return m_completedSerial != m_requestedSerial; }
    /// Whether a better image of the same state will follow.
    bool isRefinementPending() const { return m_refineTimer.isActive(); }
    int frameCount() const { return m_frameCount; }
    /// Renders again even if nothing has changed.
    void requestFrame();

signals:
    void caughtUp();

private:
    struct Submission {
        FrameRequest request;
        std::uint64_t serial;
        bool isRefinement; ///< It repeats the latest frame at full quality.
        std::stop_source cancellation;
    };
    struct Result {
        std::shared_ptr<Frame> frame;
        QString error;
        std::optional<ShaderError> shaderError; ///< In the user's shaders.
        bool isCancelled = false;
    };

    static Result render(Renderer& renderer, const Submission& submission);
    void prepareForDrag();
    void requestRefinement();
    void enqueueRequest();
    void submitPending();
    void handleResult(const Result& result);
    void completeRequest(std::uint64_t serial, const std::shared_ptr<const Frame>& frame, const QString& error = {});

    Session& m_session;
    RenderThread& m_renderThread;
    FrameCache m_cache;
    std::optional<Submission> m_pending, m_inFlight;
    std::uint64_t m_requestedSerial = 0, m_completedSerial = 0;
    /// Requests full detail and antialiasing once nothing has changed for a moment.
    SingleShotTimer m_refineTimer{150, [this] { requestRefinement(); }};
    std::uint64_t m_refinementSerial = 0;
    int m_frameCount = 0;
    bool m_isEnqueueScheduled = false, m_isHovering = false;
    bool m_lastWasCancelled = false, m_lastWasPreview = false;
};

} // namespace shadowlab
