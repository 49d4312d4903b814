#pragma once

#include "widgets/core/Session.h"

#include <QElapsedTimer>
#include <QTimer>

namespace shadowlab {

/// Plays the frame from its start, pass by pass and triangle by triangle.
class PassPlayback : public QObject {
    Q_OBJECT

public:
    explicit PassPlayback(Session& session);

    bool isPlaying() const { return m_timer.isActive(); }
    void setPlaying(bool playing);

signals:
    void playingChanged(bool playing);

private:
    void advance();

    Session& m_session;
    QTimer m_timer;
    QElapsedTimer m_clock;
    PassCursor m_pass; ///< The pass that playback last set. Playback stops if the user changes it.
};

} // namespace shadowlab
