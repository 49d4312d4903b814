#pragma once

#include "widgets/shader_editor/ShaderEditSession.h"

#include <QTabWidget>

namespace shadowlab {

class LessonPage;

/// An exercise's task with the hints that were asked for, and the result of its last check.
class ExercisePages : public QTabWidget {
    Q_OBJECT

public:
    explicit ExercisePages(ShaderEditSession& editSession);

    std::size_t remainingHintCount() const;
    void showHint();

protected:
    void changeEvent(QEvent* event) override;

private:
    void updateTaskPage();
    void updateResultPage();
    QString formatSceneTable(const Grade& grade) const;

    ShaderEditSession& m_editSession;
    LessonPage* m_task;
    LessonPage* m_result;
    std::size_t m_shownHintCount = 0;
};

} // namespace shadowlab
