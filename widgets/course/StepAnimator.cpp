#include "widgets/course/StepAnimator.h"

namespace shadowlab {
namespace {

// In milliseconds.
constexpr int animationStartDelay = 800, animationFrameInterval = 8, animationPollInterval = 50;

} // namespace

StepAnimator::StepAnimator(Session& session, const CameraTransition& transition)
    : m_session(session), m_transition(transition)
{
    // Each tick waits for the previous one's frame, so a slow renderer drops frames and never accumulates a queue.
    connect(&session.latestFrame, &LatestFrame::changed, this, [this] {
        if (m_start && m_session.frame() && m_session.frame()->state == m_session.state())
            m_tickTimer.start(animationFrameInterval);
    });
}

void StepAnimator::play(const Animation& animation)
{
    stop();
    m_animation = animation;
    if (!isPlaying())
        return;
    m_tickTimer.start(animationStartDelay);
    emit playingChanged();
}

void StepAnimator::stop()
{
    if (!isPlaying())
        return;
    if (m_start && adoptUserSettings())
        applyState(*m_start);
    m_tickTimer.stop();
    m_animation.clear();
    m_start.reset();
    m_last = {};
    emit playingChanged();
}

bool StepAnimator::adoptUserSettings()
{
    if (const Settings& settings = m_session.state().settings; settings != m_last.settings) {
        m_start->settings = m_last.settings = settings;
        for (Keyframe& keyframe : m_animation)
            keyframe.settings.clear();
    }
    return m_session.state() == m_last;
}

void StepAnimator::applyState(const SceneState& state)
{
    m_session.document.editWithoutUndo([&](SceneState& current) { current = state; });
    m_last = m_session.state();
}

void StepAnimator::tick()
{
    if (m_transition.isRunning())
        return m_tickTimer.start(animationPollInterval);
    if (!m_start) {
        m_start = m_last = m_session.state();
        m_clock.start();
    }
    if (!adoptUserSettings())
        return stop();
    const SceneState previous = m_last;
    applyState(evaluateAnimation(*m_start, m_animation, double(m_clock.elapsed()) / 1000));
    if (m_last == previous)
        m_tickTimer.start(animationPollInterval);
}

} // namespace shadowlab
