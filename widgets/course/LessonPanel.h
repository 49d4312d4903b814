#pragma once

#include "widgets/course/ProgressStore.h"
#include "widgets/course/TaskEvaluator.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QToolButton;

namespace shadowlab {

class LessonPage;

/// The reading column: the lesson's progress, the current step's text and the navigation controls.
class LessonPanel : public QWidget {
    Q_OBJECT

public:
    LessonPanel(LessonPlayer& player, const TaskEvaluator& taskEvaluator, const ProgressStore& progress);

signals:
    void overviewRequested();

protected:
    bool event(QEvent* event) override;

private:
    void createLayout();
    void listLessons();
    void listSteps();
    void refresh();
    void updatePage();

    LessonPlayer& m_player;
    const TaskEvaluator& m_taskEvaluator;
    const ProgressStore& m_progress;
    QComboBox* m_lessons;
    QToolButton *m_steps, *m_next, *m_play;
    LessonPage* m_page;
    QCheckBox* m_useUserScene;
};

} // namespace shadowlab
