#include "app/Commands.h"
#include "app/MainWindow.h"
#include "lessons/exercises/ExerciseReader.h"

#include "renderer/core/Process.h"
#include "renderer/io/Files.h"
#include "widgets/course/Stage.h"

#include <QApplication>
#include <QMessageBox>
#include <QScreen>

namespace shadowlab {
namespace {

/// Without a file, a scene or a technique, the window opens on a lesson.
void openInitialDocument(MainWindow& window, const Options& options)
{
    const bool inLesson = options.has("lesson") || options.has("step");
    if (!options.file().isEmpty()) {
        window.files.open(options.file(), [&](SceneState& state) { options.override(state); });
        if (inLesson) {
            window.course.start(options);
            QObject::connect(
                &window.files, &FileController::opened, &window, [&] { window.course.start(options); },
                Qt::SingleShotConnection);
        }
    } else if (!inLesson && (options.has("scene") || options.has("technique"))) {
        window.document.replace(options.state(), {DocumentSource::Kind::BuiltIn, "Example"});
    } else {
        window.course.start(options);
    }
}

void startPresentation(MainWindow& window, const Options& options)
{
    if (options.has("screenshot") || options.has("size"))
        window.course.presentation.setStageSize({options.size().x, options.size().y});
    window.course.presentation.setPresenting(true);
    if (options.has("screenshot"))
        window.course.player.setAutoplay(false);
}

Exit takeScreenshot(MainWindow& window, const QString& path)
{
    QString errorMessage;
    QObject::connect(&window.files.job(), &Job::failed, &window,
                     [&](const QString& message) { errorMessage = message; });
    QObject::connect(&window.document, &Document::notified, &window, [&](const Notification& notification) {
        if (notification.kind == Notification::Kind::Error)
            errorMessage = notification.text;
        else
            printMessage("warning: " + notification.text);
    });
    window.waitUntilComplete(terminalProgress());
    if (!errorMessage.isEmpty())
        throw InputError{.cause = errorMessage};
    const PresentationMode& presentation = window.course.presentation;
    saveResult(path, (presentation.isPresenting() ? presentation.stage()->grab() : window.grab()).toImage());
    return Exit::Done;
}

Exit runWindow(const Options& options)
try {
    const bool screenshot = options.has("screenshot");
    if (screenshot && !canWriteImage(options.text("screenshot")))
        throw UsageError{"--screenshot needs a name that ends in .png."};
    const glm::ivec2 size = options.size();

    MainWindow window;
    // For reproducibility, a screenshot neither reads nor writes the preferences.
    if (!screenshot)
        window.enablePreferences();
    if (screenshot || options.has("size")) {
        window.setWindowState(Qt::WindowNoState);
        window.resize(size.x, size.y);
        // At its saved position, a larger window could extend beyond the screen.
        if (const QRect available = window.screen()->availableGeometry(); !available.contains(window.frameGeometry()))
            window.move(available.topLeft());
    }
    window.show();
    openInitialDocument(window, options);
    if (options.has("exercise"))
        window.shaderEditor.start(openExercise(options.text("exercise"), terminalProgress()));
    if (options.has("present"))
        startPresentation(window, options);
    if (screenshot)
        return takeScreenshot(window, options.text("screenshot"));
    if (options.file().isEmpty() && !options.has("exercise"))
        window.autosave.recover(window.files.job());
    QApplication::exec();
    return Exit::Done;
} catch (const GraphicsUnavailable& error) {
    // A launch from the desktop has no terminal for the message.
    if (!options.has("screenshot") && !isStderrTerminal())
        QMessageBox::critical(nullptr, "ShadowLab cannot start", error.message());
    throw;
}

} // namespace

Command windowCommand()
{
    return {"",
            "[FILE]",
            "Open the window.",
            {"scene", "technique", "set", "size", "lesson", "step", "exercise", "present", "screenshot"},
            runWindow,
            ApplicationType::Window};
}

} // namespace shadowlab
