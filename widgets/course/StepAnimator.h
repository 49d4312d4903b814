#pragma once

#include "lessons/Animation.h"
#include "widgets/core/Session.h"
#include "widgets/core/SingleShotTimer.h"
#include "widgets/course/CameraTransition.h"

#include <QElapsedTimer>

namespace shadowlab {

/// Plays a step's animation in a loop. If the user changes a setting, the motion continues with the user's settings.
/// Any other change to the state stops it.
class StepAnimator : public QObject {
    Q_OBJECT

public:
    /// An animation starts only after `transition` has ended.
    StepAnimator(Session& session, const CameraTransition& transition);

    void play(const Animation& animation);
    /// Restores the state from which the animation started.
    void stop();
    bool isPlaying() const { return !m_animation.empty(); }

signals:
    void playingChanged();

private:
    void tick();
    /// Returns false if the user has changed anything but the settings since the last tick.
    bool adoptUserSettings();
    void applyState(const SceneState& state);

    Session& m_session;
    const CameraTransition& m_transition;
    Animation m_animation;
    std::optional<SceneState> m_start;
    SceneState m_last;
    QElapsedTimer m_clock;
    SingleShotTimer m_tickTimer{0, [this] { tick(); }};
};

} // namespace shadowlab
