#pragma once

#include "widgets/course/LessonFile.h"
#include "widgets/course/PresentationMode.h"
#include "widgets/course/ProgressStore.h"
#include "widgets/course/StepHighlighter.h"
#include "widgets/course/TaskEvaluator.h"

class QMenu;

namespace shadowlab {

class CourseOverview;
class DocumentWindow;
class Options;

/// The Markdown template for a new lesson, with one prediction and one task.
QByteArray readLessonTemplate();
/// Each name is a built-in lesson, a lesson's file or a playlist. Throws InputError.
std::vector<Lesson> loadLessons(const QStringList& names);

/// Creates the lesson panel and the Lesson menu.
class CourseUi {
public:
    explicit CourseUi(DocumentWindow& window);
    ~CourseUi();

    QWidget* makePanel();
    void fillMenu(QMenu* menu);
    /// Starts at --lesson and --step, or else where the last run stopped. Throws UsageError or InputError.
    void start(const Options& options);
    /// Loads the saved progress, and saves later changes.
    void enablePreferences() { progress.enablePreferences(); }
    /// The window's state as the Markdown of a step that follows the current one.
    QString formatStateAsStep() const;

    LessonPlayer player;
    TaskEvaluator taskEvaluator;
    ProgressStore progress;
    LessonFile lessonFile;
    PresentationMode presentation;

private:
    void addPresentationItems(QMenu* menu, QList<QAction*> presenterButtons);
    void showOverview();
    void askForNewLesson();

    DocumentWindow& m_window;
    StepHighlighter m_highlighter;
    std::unique_ptr<CourseOverview> m_overview;
};

} // namespace shadowlab
