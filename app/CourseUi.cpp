#include "app/CourseUi.h"

#include "app/DocumentWindow.h"
#include "app/Options.h"
#include "lessons/LessonLoader.h"
#include "lessons/StepWriter.h"
#include "renderer/io/Files.h"
#include "widgets/analysis/SaveFigure.h"
#include "widgets/core/MenuItems.h"
#include "widgets/course/CourseOverview.h"
#include "widgets/course/LessonPage.h"
#include "widgets/course/LessonPanel.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMenu>

namespace shadowlab {
namespace {

constexpr const char* firstLessonId = "shadow-mapping";

} // namespace

QByteArray readLessonTemplate()
{
    return readText(":/resources/first-lesson.md").toUtf8();
}

std::vector<Lesson> loadLessons(const QStringList& names)
{
    std::vector<Lesson> lessons;
    for (const QString& name : names)
        lessons +=
            isLessonFileName(name) ? openPlaylist(name, terminalProgress()).lessons : std::vector{findLesson(name)};
    return lessons;
}

CourseUi::CourseUi(DocumentWindow& window)
    : player(window.session, [&window] { return window.files.confirmDiscard(); }),
      taskEvaluator(window.session, window.renderThread, player), progress(window.document, player),
      lessonFile(player, window.files.job()),
      presentation({window, window.workspace, window.session, window.renderThread, player, taskEvaluator}),
      m_window(window), m_highlighter(player, window.workspace)
{
    QObject::connect(&window.files, &FileController::lessonRequested, &lessonFile, &LessonFile::open);
    QObject::connect(&player, &LessonPlayer::stepApplied, &player, [this] {
        m_window.session.views.changeOptions(
            [&](RenderOptions& options) { options.quality = player.isActive() ? Quality::Exact : Quality::Normal; });
    });
    // Panels apply the theme's colours when the next frame arrives.
    QObject::connect(&presentation, &PresentationMode::changed, &window.scheduler, &FrameScheduler::requestFrame);
    player.start(findLesson(firstLessonId));
}

CourseUi::~CourseUi() = default;

QWidget* CourseUi::makePanel()
{
    auto* panel = new LessonPanel(player, taskEvaluator, progress);
    QObject::connect(panel, &LessonPanel::overviewRequested, panel, [this] { showOverview(); });
    return panel;
}

void CourseUi::showOverview()
{
    if (!m_overview)
        m_overview = std::make_unique<CourseOverview>(player, progress, m_window.renderThread, &m_window);
    m_overview->show();
    m_overview->raise();
    m_overview->activateWindow();
}

void CourseUi::addPresentationItems(QMenu* menu, QList<QAction*> presenterButtons)
{
    const auto addToolItem = [&](const QString& title, const QKeySequence& shortcut, PointerTool tool) {
        return addCheckItem(
            menu, title, shortcut, presentation, &PresentationMode::changed,
            [this, tool] { return presentation.tool() == tool; },
            [this, tool](bool isChosen) { presentation.setTool(isChosen ? tool : PointerTool::None); });
    };
    const QList<QAction*> items{addToolItem("&Pen", {"Shift+P"}, PointerTool::Pen),
                                addItem(menu, "&Erase", {"Shift+E"}, [this] { presentation.clearStrokes(); }),
                                addToolItem("&Spotlight", {"Shift+S"}, PointerTool::Spotlight),
                                addCheckItem(
                                    menu, "&Blank", {"Shift+B"}, presentation, &PresentationMode::changed,
                                    [this] { return presentation.isBlank(); },
                                    [this](bool isBlank) { presentation.setBlank(isBlank); }),
                                addItem(menu, "S&wap screens", {"Shift+W"}, [this] { presentation.swapScreens(); })};
    observe(presentation, &PresentationMode::changed, [this, items] {
        for (QAction* item : items)
            item->setEnabled(presentation.isPresenting());
    });
    presentation.setPresenterButtons(presenterButtons += items);
}

void CourseUi::askForNewLesson()
{
    const auto target = askForSavePath(m_window.document, m_window, "lesson", {"Lesson (*.md)"});
    if (!target || !saveAndNotify(m_window.document, target->path, readLessonTemplate()))
        return;
    m_window.files.open(target->path);
    QDesktopServices::openUrl(QUrl::fromLocalFile(target->path));
}

void CourseUi::fillMenu(QMenu* menu)
{
    addCheckItem(
        menu, "P&resent", {}, presentation, &PresentationMode::changed, [this] { return presentation.isPresenting(); },
        [this](bool isPresenting) { presentation.setPresenting(isPresenting); })
        ->setShortcuts({{"F5"}, {"Shift+F5"}});
    QMenu* tools = menu->addMenu("While presen&ting");
    menu->addSeparator();
    QAction* next = addItem(menu, "&Next: step, answer or hint", {"PgDown"}, [this] { presentation.next(); });
    QAction* previous = addItem(menu, "&Previous step", {"PgUp"}, [this] { presentation.previous(); });
    next->setIconText("Next");
    previous->setIconText("Previous");
    addPresentationItems(tools, {previous, next});
    addItem(menu, "S&kip to the next step", {"Ctrl+PgDown"}, [this] { player.skip(1); });
    addItem(menu, "Choose the next &answer", {"A"}, [this] { player.chooseNextAnswer(); });
    addItem(menu, "Show a &hint", {"?"}, [this] { player.showHint(); });
    menu->addSeparator();
    addItem(menu, "Course &overview…", {"Ctrl+Shift+O"}, [this] { showOverview(); });
    QMenu* course = menu->addMenu("The &course");
    for (const Lesson& lesson : builtInLessons())
        addItem(course, QString("%1. ").arg(course->actions().size()) + lesson.title, {},
                [this, &lesson] { player.start(lesson); });
    addItem(menu, "&Glossary", {}, [this] { showGlossary(m_window); });
    menu->addSeparator();
    addItem(menu, "Ne&w lesson…", {}, [this] { askForNewLesson(); });
    addItem(menu, "Cop&y this state as a step", {"Ctrl+L"}, [this] {
        QGuiApplication::clipboard()->setText(formatStateAsStep());
        m_window.document.notify(
            {Notification::Kind::Information, "Copied. Paste it after the step \"" + player.current().title + "\"."});
    });
    addItem(menu, "&Export a handout…", {}, [this] {
        const Playlist& playlist = player.playlist();
        const bool isCourse = playlist.path.isEmpty() && playlist.lessons.size() == builtInLessons().size();
        m_window.exporter.askToSaveHandout(isCourse ? std::vector{player.lesson()} : playlist.lessons);
    });
}

void CourseUi::start(const Options& options)
{
    const QString name = options.has("lesson")              ? options.text("lesson")
                         : isLessonFileName(options.file()) ? options.file()
                                                            : firstLessonId;
    const auto readStepIndex = [&](const Lesson& lesson) {
        return options.readInt("step", 1, int(lesson.steps.size())) - 1;
    };
    if (const QStringList names = options.texts("lesson"); names.size() > 1) {
        const Playlist lecture{.lessons = loadLessons(names)};
        player.start(lecture, 0, readStepIndex(lecture.lessons.front()));
    } else if (isLessonFileName(name)) {
        // Cancel the background load of FILE, which would start at step 1.
        if (name == options.file())
            m_window.files.job().cancel();
        const Playlist playlist = openPlaylist(name, terminalProgress());
        player.start(playlist, 0, readStepIndex(playlist.lessons.front()));
    } else if (const Lesson* last = progress.findLastLesson(); last && !options.has("lesson") && !options.has("step")) {
        player.start(*last, progress.findLastStep(*last));
    } else {
        const Lesson lesson = convertToUsageError([&] { return findLesson(name); });
        player.start(lesson, readStepIndex(lesson));
    }
    m_window.document.editWithoutUndo([&](SceneState& state) { options.override(state); });
}

QString CourseUi::formatStateAsStep() const
{
    const Session& session = m_window.session;
    const Lesson& lesson = player.lesson();
    const QString directory =
        lesson.isBuiltIn() ? QFileInfo(session.document.source().name).absolutePath() : lesson.directory();
    return writeStep(lesson, player.step(),
                     {.state = session.state(),
                      .views = player.stepState().views,
                      .highlightedView = session.selection.highlightedView()},
                     directory);
}

} // namespace shadowlab
