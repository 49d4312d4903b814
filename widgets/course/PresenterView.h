#pragma once

#include "widgets/core/SingleShotTimer.h"
#include "widgets/course/TaskEvaluator.h"
#include "widgets/mistakes/Thumbnailer.h"

#include <QElapsedTimer>
#include <QWidget>

class QLabel;

namespace shadowlab {

class LessonPage;

/// The lecturer's window: a preview of the stage, the notes, the next step, a clock and all the controls.
class PresenterView : public QWidget {
    Q_OBJECT

public:
    struct Controls {
        QList<QAction*> menus, buttons;
    };
    PresenterView(Session& session, RenderThread& renderThread, LessonPlayer& player,
                  const TaskEvaluator& taskEvaluator, QWidget& stage, const Controls& controls);

    /// Sets the elapsed time to zero.
    void restartClock();
    /// Copies the stage's image soon. Calls in quick succession share one copy.
    void schedulePreview();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void createLayout(Session& session, const Controls& controls);
    void updateClock();
    void updateNotes();
    void updateNextStep();

    LessonPlayer& m_player;
    const TaskEvaluator& m_taskEvaluator;
    QWidget& m_stage;
    Thumbnailer m_thumbnailer;
    QLabel *m_position, *m_clock, *m_nextTitle;
    LessonPage* m_notes;
    QWidget *m_preview, *m_nextPreview;
    QImage m_stageImage, m_nextImage;
    std::optional<SceneState> m_nextState;
    QElapsedTimer m_elapsed;
    QTimer m_clockTimer;
    SingleShotTimer m_previewTimer;
};

} // namespace shadowlab
