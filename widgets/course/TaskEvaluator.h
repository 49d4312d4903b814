#pragma once

#include "widgets/core/RenderThread.h"
#include "widgets/core/SingleShotTimer.h"
#include "widgets/course/LessonPlayer.h"

namespace shadowlab {

/// Updates the step's quantities and its task's result. Image metrics are measured on the render thread after a
/// debounce delay.
class TaskEvaluator : public QObject {
    Q_OBJECT

public:
    TaskEvaluator(Session& session, RenderThread& renderThread, LessonPlayer& player);

    Measurements measurements() const;
    bool isBusy() const { return m_isEvaluating || m_debounceTimer.isActive(); }

signals:
    void measurementsChanged();

private:
    void resetForStep();
    void scheduleEvaluation();
    void evaluate();

    Session& m_session;
    RenderThread& m_renderThread;
    LessonPlayer& m_player;
    MeasurementLevels m_levels; ///< Only those that the latest frame cannot provide.
    Measurements m_measurements;
    glm::ivec2 m_size = measurementSize;  ///< Of the camera's image on the screen.
    std::optional<Goal> m_calibratedGoal; ///< For the current step and `m_size`.
    SingleShotTimer m_debounceTimer{120, [this] { evaluate(); }};
    int m_stepSerial = 0; ///< Incremented for each step, to discard stale results.
    bool m_isEvaluating = false, m_usesFrameQuantities = false;
};

} // namespace shadowlab
