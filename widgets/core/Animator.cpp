#include "widgets/core/Animator.h"

namespace shadowlab {

Animator::Animator(Session& session, FrameScheduler& scheduler) : m_session(session), m_scheduler(scheduler)
{
    m_frameTimer.setSingleShot(true);
    m_frameTimer.setTimerType(Qt::PreciseTimer);
    m_frameTimer.setInterval(16);
    connect(&m_frameTimer, &QTimer::timeout, this, &Animator::tick);
    connect(&session.latestFrame, &LatestFrame::changed, this, &Animator::tick);
    connect(&scheduler, &FrameScheduler::caughtUp, this, &Animator::tick);
    connect(&session.document, &Document::replaced, this, [this] { setPlaying(false); });
}

void Animator::setPlaying(bool playing)
{
    if (playing == isPlaying())
        return;
    if (playing) {
        m_clock.start();
        m_frameTimer.start();
    } else {
        m_clock.invalidate();
    }
    emit playingChanged(playing);
}

void Animator::tick()
{
    if (!isPlaying() || m_frameTimer.isActive() || (sender() == &m_frameTimer && m_scheduler.isBehind()))
        return;
    m_frameTimer.start();
    m_session.document.advanceAnimation(double(m_clock.restart()) / 1000);
}

} // namespace shadowlab
