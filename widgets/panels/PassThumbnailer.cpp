#include "widgets/panels/PassThumbnailer.h"

#include "widgets/core/ErrorCapture.h"

#include <QGuiApplication>

namespace shadowlab {
namespace {

/// Returns std::nullopt if it was cancelled, and no thumbnails after an error, which the frame itself reports.
std::optional<PassThumbnails> renderCancellably(Renderer& renderer, const SceneState& state,
                                                const std::set<std::size_t>& passIndices,
                                                const std::stop_token& cancellation)
try {
    renderer.optimizer().setYieldCallback([cancellation] {
        if (cancellation.stop_requested())
            throw Cancelled();
    });
    PassThumbnails thumbnails;
    captureError([&] {
        thumbnails = renderPassThumbnails(renderer.executor(), renderer.caches(), state, passIndices, cancellation);
    });
    return thumbnails;
} catch (const Cancelled&) {
    return std::nullopt;
}

} // namespace

PassThumbnailer::PassThumbnailer(Session& session, RenderThread& renderThread, FrameScheduler& scheduler,
                                 Animator& animator)
    : m_session(session), m_renderThread(renderThread), m_scheduler(scheduler), m_animator(animator)
{
    const auto cancel = [this] {
        m_cancellation.request_stop();
        m_idleTimer.stop();
    };
    connect(&session.document, &Document::stateChanged, this, cancel);
    connect(&session.views, &ViewRequests::changed, this, cancel);
    connect(&scheduler, &FrameScheduler::caughtUp, this, &PassThumbnailer::restartIdleTimer);
    connect(&animator, &Animator::playingChanged, this, &PassThumbnailer::restartIdleTimer);
    connect(&session.document, &Document::replaced, this, [this] {
        m_thumbnails.clear();
        m_renderedPasses.clear();
    });
}

void PassThumbnailer::setRequestedPasses(std::set<std::size_t> passIndices)
{
    if (std::exchange(m_requestedPasses, std::move(passIndices)) != m_requestedPasses)
        restartIdleTimer();
}

void PassThumbnailer::restartIdleTimer()
{
    if (m_animator.isPlaying() || findStalePasses().empty())
        m_idleTimer.stop();
    else
        m_idleTimer.start();
}

std::set<std::size_t> PassThumbnailer::findStalePasses() const
{
    if (!m_session.frame())
        return {};
    std::set<std::size_t> stale = m_requestedPasses;
    if (makeUnsteppedState(m_session.frame()->state) == m_renderedState)
        std::erase_if(stale, [this](std::size_t index) { return m_renderedPasses.contains(index); });
    return stale;
}

void PassThumbnailer::renderStalePasses()
{
    // FrameScheduler::caughtUp() restarts the timer.
    if (m_scheduler.isBehind() || m_isRendering || !m_session.frame() || m_session.frame()->plan.needsRefinement)
        return;
    if (QGuiApplication::mouseButtons() != Qt::NoButton)
        return m_idleTimer.start();

    QStringList passIds;
    for (const Pass& pass : m_session.frame()->plan.passes)
        passIds << pass.id;
    const SceneState state = makeUnsteppedState(m_session.frame()->state);
    const std::set<std::size_t> passIndices = findStalePasses();
    const auto store = [=, this](const PassThumbnails& thumbnails) {
        if (std::exchange(m_renderedState, state) != state) {
            m_thumbnails.clear();
            m_renderedPasses.clear();
        }
        m_renderedPasses.insert_range(passIndices);
        for (const auto& [index, thumbnail] : thumbnails)
            m_thumbnails[passIds.value(qsizetype(index))] = thumbnail;
        emit changed();
    };
    m_isRendering = true;
    m_cancellation = {};
    m_renderThread.post(*this, [=, this, cancellation = m_cancellation.get_token()](Renderer& renderer) {
        return [=, this, thumbnails = renderCancellably(renderer, state, passIndices, cancellation)] {
            m_isRendering = false;
            if (thumbnails)
                store(*thumbnails);
            restartIdleTimer();
        };
    });
}

} // namespace shadowlab
