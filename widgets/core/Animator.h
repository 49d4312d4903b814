#pragma once

#include "widgets/core/FrameScheduler.h"

#include <QElapsedTimer>
#include <QTimer>

namespace shadowlab {

/// Advances the animation in real time, at most once per rendered frame.
class Animator : public QObject {
    Q_OBJECT

public:
    Animator(Session& session, FrameScheduler& scheduler);

    bool isPlaying() const { return m_clock.isValid(); }
    void setPlaying(bool playing);

signals:
    void playingChanged(bool playing);

private:
    void tick();

    Session& m_session;
    FrameScheduler& m_scheduler;
    QElapsedTimer m_clock;
    QTimer m_frameTimer;
};

} // namespace shadowlab
