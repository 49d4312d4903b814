#include "widgets/analysis/PassPlayback.h"

#include "renderer/frame/Schedule.h"
#include "widgets/core/Actions.h"

#include <algorithm>

namespace shadowlab {

PassPlayback::PassPlayback(Session& session) : m_session(session)
{
    m_timer.setInterval(30);
    connect(&m_timer, &QTimer::timeout, this, &PassPlayback::advance);
}

void PassPlayback::setPlaying(bool playing)
{
    if (playing && std::holds_alternative<std::monostate>(m_session.state().pass))
        stepTo(m_session, 0);
    m_pass = m_session.state().pass;
    m_clock.start();
    playing ? m_timer.start() : m_timer.stop();
    emit playingChanged(playing);
}

void PassPlayback::advance()
{
    const std::shared_ptr<const Frame> frame = m_session.frame();
    const SceneState& state = m_session.state();
    const std::optional<std::size_t> steps = frame ? getStepCount(frame->plan.passes, state.pass) : std::nullopt;
    if (!steps || state.pass != m_pass)
        return setPlaying(false);

    if (*steps > 0 && state.passFraction < 1) {
        // A whole group takes as long as two passes. Otherwise 100 planes would take minutes.
        constexpr double secondsPerPass = 2;
        const QString& group = frame->plan.passes[*steps - 1].group;
        const double rate =
            group.isEmpty() ? 1 : double(std::ranges::count(frame->plan.passes, group, &Pass::group)) / 2;
        const double fraction = state.passFraction + rate * double(m_clock.restart()) / 1000 / secondsPerPass;
        m_session.document.editWithoutUndo(
            [&](SceneState& next) { next.passFraction = float(std::min(fraction, 1.0)); });
    } else if (frame->state.pass == state.pass && frame->state.passFraction == state.passFraction) {
        // Advance only after the completed pass has been displayed.
        stepBy(m_session, 1);
        m_pass = state.pass;
        if (!std::holds_alternative<std::monostate>(m_pass))
            m_session.document.editWithoutUndo([](SceneState& next) { next.passFraction = 0; });
        m_clock.start();
    }
}

} // namespace shadowlab
