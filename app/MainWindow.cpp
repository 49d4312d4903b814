#include "app/MainWindow.h"

#include "app/Menus.h"
#include "renderer/io/OpenFile.h"
#include "widgets/core/MenuItems.h"
#include "widgets/core/Theme.h"
#include "widgets/docks/HelpDialogs.h"
#include "widgets/docks/ToolBar.h"
#include "widgets/files/Preferences.h"
#include "widgets/panels/ReportPanel.h"
#include "widgets/panels/ScenePanel.h"
#include "widgets/panels/SettingsPanel.h"
#include "widgets/panels/TimelinePanel.h"
#include "widgets/shader_editor/ShaderEditorPanel.h"
#include "widgets/view/ViewPane.h"

#include <QApplication>
#include <QCloseEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>

namespace shadowlab {
MainWindow::MainWindow()
{
    applyTheme(Theme::Dark);
    setDockOptions(AllowNestedDocks | AllowTabbedDocks);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::South);
    setAcceptDrops(true);
    resize(1280, 720);

    QMenu* addMenu = makeAddMenu(*this);
    addDocks(addMenu);
    addMenus(addMenu);
    workspace.restoreStandardLayout();
    workspace.dock("camera")->widget()->setFocus();

    notificationBar->watch(files.job());
    notificationBar->watch(modelWatcher.job());
    notificationBar->watch(exporter.job());
    connect(&document, &Document::revisionChanged, this, &MainWindow::updateTitle);
    connect(&session.views, &ViewRequests::layoutRequested, &workspace, &Workspace::arrangeViews);
    connect(&session.selection, &SelectionModel::viewHighlighted, this,
            [this](View view) { workspace.reveal(getViewInfo(view).id); });
    updateTitle();
}

MainWindow::~MainWindow()
{
    // The widgets refer to the members, and hold textures that must be released before the renderer is destroyed.
    animator.setPlaying(false);
    for (const QObject* model : QObjectList{&document, &session.selection, &session.views, &session.latestFrame})
        model->disconnect();
    // Otherwise Qt moves the focus through partly destroyed docks.
    setFocus();
    for (const Workspace::Area area : {Workspace::Area::Side, Workspace::Area::Panel, Workspace::Area::View}) {
        for (Dock* dock : workspace.docksIn(area)) {
            dock->blockSignals(true);
            delete dock;
        }
    }
    session.latestFrame.set(nullptr);
}

void MainWindow::addDocks(QMenu* addMenu)
{
    using Area = Workspace::Area;
    for (const ViewInfo& info : allViews()) {
        if (info.view == View::Section)
            continue;
        auto* pane = new ViewPane(session, info.view);
        connect(workspace.add(info.id, info.title, pane, Area::View), &Dock::visibilityChanged, &pane->canvas(),
                &ViewCanvas::setOnScreen);
    }
    workspace.add("lesson", "Lesson", course.makePanel(), Area::Panel);
    workspace.add("passes", "Passes", new TimelinePanel(session, analysis.passPlayback, passThumbnailer), Area::Panel);
    workspace.add("settings", "Settings", new SettingsPanel(session), Area::Panel);

    auto* scene = new ScenePanel(session, files, addMenu);
    connect(workspace.add("scene", "Scene", scene, Area::Side), &Dock::visibilityChanged, scene,
            &ScenePanel::setOnScreen);
    workspace.add("report", "Model report", new ReportPanel(session, files), Area::Side);
    analysis.addDocks();
    mistakes.addDock();
    shaderEditor.addDock();
}

void MainWindow::addMenus(QMenu* addMenu)
{
    auto* toolBar = new ToolBar(this);
    addToolBar(toolBar);
    addStandardMenus(*this, course, theme, addMenu, *toolBar);
    analysis.fillMenu(menuBar()->addMenu("E&xplain"), *toolBar);
    course.fillMenu(menuBar()->addMenu("&Lesson"));
    QMenu* practice = menuBar()->addMenu("&Practice");
    mistakes.fillMenu(practice);
    practice->addSeparator();
    shaderEditor.fillMenu(practice);
    QMenu* help = menuBar()->addMenu("&Help");
    addItem(help, "&Keys and mouse", {"F1"}, [this] { showShortcuts(*this); });
    addItem(help, "&About ShadowLab", {}, [this] { showAbout(*this, renderThread.driver()); });
}

void MainWindow::updateTitle()
{
    const DocumentSource& source = document.source();
    const QString name = source.isUserFile() ? QFileInfo(source.name).fileName() : source.name;
    setWindowTitle(QString(name).replace("[*]", "[*][*]") + "[*] – ShadowLab");
    setWindowModified(document.hasUnsavedWork());
}

void MainWindow::enablePreferences()
{
    m_savesPreferences = true;
    course.enablePreferences();
    // Queued, so that the dialog's event loop does not run inside the job that opened the file.
    connect(
        &files, &FileController::opened, this,
        [this](const QString& path) { autosave.offerRecovery(path, files.job(), *this); }, Qt::QueuedConnection);
    const QSettings preferences;
    theme.loadPreference();
    // Maximise if the window and its decoration would not fit the screen.
    const QSize available = screen()->availableSize();
    if (!restoreGeometry(preferences.value("geometry").toByteArray()) &&
        (available.width() <= width() || available.height() < height() + 48))
        setWindowState(Qt::WindowMaximized);
    workspace.restore(loadLayout());
    // While the editor is open, its saved drafts override the built-in shaders.
    workspace.dock("workbench")->hide();
}

bool MainWindow::isLoadingOrDrawing()
{
    return scheduler.isBehind() || files.job().isRunning() || exporter.job().isRunning();
}

void MainWindow::waitUntilIdle(const Progress& progress)
{
    // A frame can resize a panel, which requests another frame.
    do {
        progress.report("Drawing", 0);
        QCoreApplication::processEvents(isLoadingOrDrawing() ? QEventLoop::WaitForMoreEvents : QEventLoop::AllEvents);
        QCoreApplication::sendPostedEvents();
    } while (isLoadingOrDrawing());
}

void MainWindow::waitUntilComplete(const Progress& progress)
{
    // After a render error the frame belongs to an earlier state, and will not be refined.
    const auto isTracing = [this] {
        return session.frame() && session.frame()->state == document.state() && session.frame()->hasPendingRays();
    };
    const auto isRefining = [this] {
        return scheduler.isRefinementPending() || course.taskEvaluator.isBusy() || passThumbnailer.isBusy();
    };
    for (waitUntilIdle(progress); isTracing() || isRefining(); waitUntilIdle(progress))
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

bool MainWindow::focusNextPrevChild(bool next)
{
    focusNavigator.moveFocus(next);
    return true;
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(files.confirmDiscard() && confirmDiscardDrafts(shaderEditor.editSession, *this));
    if (event->isAccepted() && m_savesPreferences) {
        shaderEditor.editSession.leaveExercise(); // Do not save the layout of an exercise or a lesson step.
        course.player.restoreStandardViews();
        savePreference("geometry", saveGeometry());
        saveLayout(workspace.save());
        theme.savePreference();
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (event->mimeData()->urls().value(0).isLocalFile())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    // A model is often dropped together with its materials and textures.
    QStringList paths;
    for (const QUrl& url : event->mimeData()->urls())
        paths << url.toLocalFile();
    files.open(chooseMainFile(paths));
    event->acceptProposedAction();
}

} // namespace shadowlab
