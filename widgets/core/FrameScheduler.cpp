#include "widgets/core/FrameScheduler.h"

#include "widgets/core/ErrorCapture.h"

#include <QCoreApplication>

namespace shadowlab {

FrameScheduler::FrameScheduler(Session& session, RenderThread& renderThread)
    : m_session(session), m_renderThread(renderThread)
{
    connect(&session.document, &Document::stateChanged, this, &FrameScheduler::requestFrame);
    connect(&session.views, &ViewRequests::changed, this, &FrameScheduler::requestFrame);
    connect(&session.selection, &SelectionModel::changed, this, &FrameScheduler::prepareForDrag);
    connect(&renderThread, &RenderThread::raysTraced, this, &FrameScheduler::requestFrame);
    connect(&renderThread, &RenderThread::taskFailed, this,
            [this](const QString& message) { m_session.document.notify({Notification::Kind::Error, message}); });
}

FrameScheduler::~FrameScheduler()
{
    if (m_inFlight)
        m_inFlight->cancellation.request_stop();
}

void FrameScheduler::requestFrame()
{
    ++m_requestedSerial;
    m_refineTimer.stop();
    // Coalesces all the changes of one event-loop iteration.
    if (!std::exchange(m_isEnqueueScheduled, true))
        QMetaObject::invokeMethod(this, &FrameScheduler::enqueueRequest, Qt::QueuedConnection);
}

void FrameScheduler::requestRefinement()
{
    requestFrame();
    m_refinementSerial = m_requestedSerial;
}

// Hovering usually precedes a drag, and simplifying a dense mesh takes seconds.
void FrameScheduler::prepareForDrag()
{
    if (!std::exchange(m_isHovering, m_session.selection.hoverHit().has_value()) && m_isHovering)
        m_renderThread.post([state = m_session.state(), requests = m_session.views.requests()](Renderer& renderer) {
            renderer.prepareInteractiveLod(state, requests);
        });
}

void FrameScheduler::enqueueRequest()
{
    // A pending layout may resize the views, which would waste this frame.
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    m_isEnqueueScheduled = false;
    FrameRequest request{m_session.state(), m_session.views.requests(),
                         m_session.views.makeOptions(m_session.document)};
    // The first frame has only the camera view, so that it does not wait for the other views' shaders to compile.
    request.isPreview = m_completedSerial == 0;
    if (request.isPreview)
        std::erase_if(request.views, [](const ViewRequest& view) { return view.view != View::Camera; });

    // Cancelling for other changes, or twice in a row, could starve the views during a drag.
    if (m_inFlight && !m_lastWasCancelled &&
        (m_inFlight->request.state.technique != request.state.technique ||
         m_inFlight->request.state.pass != request.state.pass))
        m_inFlight->cancellation.request_stop();

    if (m_inFlight && m_inFlight->isRefinement)
        m_inFlight->cancellation.request_stop();

    const bool isRefinement = m_refinementSerial == m_requestedSerial;
    if (const std::shared_ptr<const Frame> frame = isRefinement ? nullptr : m_cache.lookUp(request)) {
        m_pending.reset();
        completeRequest(m_requestedSerial, frame);
        return;
    }
    m_pending = {std::move(request), m_requestedSerial, isRefinement};
    submitPending();
}

void FrameScheduler::submitPending()
{
    if (m_inFlight || !m_pending)
        return;
    m_inFlight = std::exchange(m_pending, std::nullopt);
    m_renderThread.post(*this, [this, submission = *m_inFlight](Renderer& renderer) {
        return [this, result = render(renderer, submission)] { handleResult(result); };
    });
}

FrameScheduler::Result FrameScheduler::render(Renderer& renderer, const Submission& submission)
{
    renderer.optimizer().setYieldCallback([token = submission.cancellation.get_token()] {
        if (token.stop_requested())
            throw Cancelled();
    });
    const FrameRequest& request = submission.request;
    RenderOptions options = request.options;
    options.isStill = submission.isRefinement && options.quality != Quality::Interactive;
    Result result;
    result.error = captureError([&] {
        try {
            result.frame = std::make_shared<Frame>(renderer.render(request.state, request.views, options));
        } catch (const Cancelled&) {
            result.isCancelled = true;
        } catch (const ShaderError& error) {
            if (request.state.shaders.empty())
                throw;
            result.shaderError = error;
        }
    });
    return result;
}

void FrameScheduler::handleResult(const Result& result)
{
    const Submission submission = *std::exchange(m_inFlight, std::nullopt);
    submitPending();
    m_lastWasCancelled = result.isCancelled && !submission.isRefinement;
    if (result.isCancelled)
        return;
    // The timeline must not report passes as reused from a preview.
    if (result.frame && std::exchange(m_lastWasPreview, submission.request.isPreview)) {
        result.frame->reused.clear();
        for (Pass& pass : result.frame->plan.passes)
            pass.fromCache = false;
    }
    // Nor must it report the extra work and buffers of a refinement.
    if (const auto& shown = m_session.frame();
        result.frame && submission.isRefinement && shown && shown->state == result.frame->state) {
        result.frame->reused = shown->reused;
        result.frame->plan = shown->plan;
    }
    if (result.frame)
        m_cache.insert(submission.request, result.frame);
    if (result.shaderError && m_session.state().shaders == submission.request.state.shaders)
        emit m_session.latestFrame.shaderRejected(*result.shaderError);
    completeRequest(submission.serial, result.frame, result.error);
}

void FrameScheduler::completeRequest(std::uint64_t serial, const std::shared_ptr<const Frame>& frame,
                                     const QString& error)
{
    // A cached frame can overtake the one in flight.
    if (serial < m_completedSerial)
        return;
    if (std::exchange(m_completedSerial, serial) == 0)
        requestFrame();
    if (frame) {
        ++m_frameCount;
        m_session.latestFrame.set(frame);
    }
    // Suppress errors from superseded requests.
    if (isBehind())
        return;
    if (!error.isEmpty())
        m_session.document.notify(
            {Notification::Kind::Error, error + " The views show the last image that could be rendered."});
    if (frame && serial != m_refinementSerial &&
        (frame->usesLodCasters || (frame->lacksAntialiasing() && !frame->hasPendingRays())))
        m_refineTimer.start();
    emit caughtUp();
}

} // namespace shadowlab
