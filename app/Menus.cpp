#include "app/Menus.h"

#include "app/CourseUi.h"
#include "app/DocumentWindow.h"
#include "app/ThemeUi.h"
#include "renderer/io/BuiltInScenes.h"
#include "renderer/scene/Shapes.h"
#include "widgets/core/Actions.h"
#include "widgets/core/MenuItems.h"
#include "widgets/docks/ToolBar.h"
#include "widgets/view/ViewOverlay.h"
#include "widgets/view/ViewPane.h"

#include <QActionGroup>
#include <QCoreApplication>
#include <QMenuBar>
#include <QWheelEvent>

namespace shadowlab {
namespace {

void addFileMenu(DocumentWindow& window)
{
    FileController& files = window.files;
    QMenu* menu = window.menuBar()->addMenu("&File");
    addItem(menu, "&Open…", QKeySequence::Open, [&] { files.askToOpen(); });
    addItem(menu, "Open a Racer &track…", {}, [&] { files.askToOpenTrack(); });
    QMenu* recent = menu->addMenu("Open &recent");
    QObject::connect(menu, &QMenu::aboutToShow, recent, [&files, recent] {
        recent->clear();
        for (const QString& path : FileController::recentFiles())
            recent->addAction(QString(path).replace('&', "&&"), recent, [&files, path] { files.open(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    QMenu* examples = menu->addMenu("Open an &example");
    for (const Technique& technique : getTechniques()) {
        examples->addSection(technique.title);
        for (const BuiltInScene& scene : builtInScenes())
            if (scene.technique == technique.id)
                addItem(examples, scene.title, {}, [&] { files.openBuiltIn(scene.id); });
    }
    addItem(menu, "Choose the projector's s&lide…", {}, [&] { files.askForSlide(); });
    menu->addSeparator();
    addItem(menu, "&Save", QKeySequence::Save, [&] { files.save(); });
    addItem(menu, "Save &as…", {"Ctrl+Shift+S"}, [&] { files.saveAs(); });
    menu->addSeparator();
    addItem(menu, "&Quit", {"Ctrl+Q"}, [&] { window.close(); });
}

void addEditMenu(DocumentWindow& window, QMenu* addMenu)
{
    Session& session = window.session;
    QMenu* menu = window.menuBar()->addMenu("&Edit");
    addActionWithShortcut(menu, session.document.undoStack().createUndoAction(menu, "&Undo"), QKeySequence::Undo);
    addActionWithShortcut(menu, session.document.undoStack().createRedoAction(menu, "&Redo"), {"Ctrl+Shift+Z"})
        ->setShortcuts({{"Ctrl+Shift+Z"}, {"Ctrl+Y"}});
    menu->addSeparator();
    menu->addMenu(addMenu);
    const QList<QAction*> selectionActions{
        addItem(menu, "Du&plicate", {"Ctrl+D"}, [&] { duplicateSelected(session); }),
        addItem(menu, "&Delete", QKeySequence::Delete, [&] { deleteSelected(session); }),
        addItem(menu, "Drop to the &ground", {"G"}, [&] { dropSelected(session); }),
    };
    observe(session.selection, &SelectionModel::changed, [&session, selectionActions] {
        for (QAction* action : selectionActions)
            action->setEnabled(session.selection.tool() != Tool::Off &&
                               session.selection.current().kind != Selection::Kind::Nothing);
    });
    addItem(menu, "Turn the model upr&ight", {"U"}, [&] { turnModelUpright(session); });
    addItem(menu, "&Flip the model's faces", {}, [&] {
        if (const auto index = findTargetModel(session))
            window.files.flipFaces(*index);
    });
    addItem(menu, "Use the default &camera and light", {}, [&] { useDefaultCameraAndLight(session.document); });
    menu->addSeparator();
    for (const auto& [title, key, tool] : {std::tuple("Drag to &move", "M", Tool::Move),
                                           {"Drag to ro&tate", "T", Tool::Rotate},
                                           {"Drag to &scale", "Y", Tool::Scale}})
        addItem(menu, title, {key}, [&window, chosen = tool] {
            window.workspace.reveal("scene");
            window.session.selection.setTool(chosen);
        });
}

void addTechniqueMenu(DocumentWindow& window, ToolBar& toolBar)
{
    Session& session = window.session;
    QMenu* menu = window.menuBar()->addMenu("&Technique");
    auto* group = new QActionGroup(menu);
    for (const Technique& technique : getTechniques()) {
        QAction* item = group->addAction(addCheckItem(
            menu, technique.title, QString::number(group->actions().size() + 1), session.document,
            &Document::stateChanged, [&] { return session.state().technique == technique.id; },
            [&](bool) { chooseTechnique(session.document, technique.id); }));
        toolBar.addButton("technique-" + technique.id, technique.title, item);
    }
    toolBar.addSeparator();
    menu->addSeparator();
    for (const auto& [shown, key] : {std::pair(&setting::shadows, "S"), {&setting::openEdges, "E"}})
        addCheckItem(
            menu, shown->label, {key}, session.document, &Document::stateChanged,
            [&session, flag = shown] { return session.state().settings[*flag]; },
            [&session, flag = shown](bool on) { changeSetting(session.document, *flag, on); });
    addItem(menu, "Volumes: wireframe, transparent, shadows", {"F9"}, [&] { cycleVolumeDisplay(session.document); });
    addItem(menu, "More volumetric lighting planes", {"+"}, [&] {
        changePlaneCount(session.document, 1);
    })->setShortcuts({{"+"}, {"="}});
    addItem(menu, "Fewer volumetric lighting planes", {"-"}, [&] { changePlaneCount(session.document, -1); });
    for (const Technique& technique : getTechniques()) {
        QMenu* images = technique.presets.empty() ? nullptr : menu->addMenu(technique.title + " presets");
        for (const Preset& preset : technique.presets)
            addItem(images, preset.title, {}, [&] {
                chooseTechnique(session.document, technique.id);
                applyPreset(session, preset);
            });
    }
    addItem(menu, "Restore the default settings", {"Ctrl+R"}, [&] {
        session.document.edit("Restore the default settings", EditKind::Experiment,
                              [](SceneState& state) { state.settings = {}; });
    });
}

void addFrameMenu(DocumentWindow& window, LessonPlayer& player, ToolBar& toolBar)
{
    Session& session = window.session;
    QMenu* menu = window.menuBar()->addMenu("F&rame");
    addItem(menu, "&Next pass", {"."}, [&] { stepBy(session, 1); });
    addItem(menu, "&Previous pass", QKeySequence(Qt::Key_Comma), [&] { stepBy(session, -1); });
    addItem(menu, "&Whole frame", {"/"}, [&] { stepTo(session, std::nullopt); });
    menu->addSeparator();
    QAction* animate = addCheckItem(
        menu, "&Animate", {"Space"}, window.animator, &Animator::playingChanged,
        [&] { return window.animator.isPlaying(); }, [&](bool isPlaying) { window.animator.setPlaying(isPlaying); });
    toolBar.addButton("animate", "Animate", animate);
    toolBar.addSeparator();
    addItem(menu, "&Reset the animation, the view and the step", {"R"}, [&] {
        window.animator.setPlaying(false);
        session.document.resetView();
        player.restore();
    });
}

/// The zoom and pan keys send a wheel event to the centre of the view.
void sendWheelEvent(DocumentWindow& window, QPoint turn, Qt::KeyboardModifiers keys)
{
    Dock* dock = window.focusNavigator.currentDock();
    if (!window.focusNavigator.isKeyboardActive() ||
        !std::ranges::contains(window.workspace.docksIn(Workspace::Area::View), dock))
        dock = window.workspace.dock("camera");
    QWidget* overlay = dock->findChild<ViewOverlay*>();
    QWidget* view = overlay ? overlay : dock->widget();
    const QPointF middle = QRectF(view->rect()).center();
    QWheelEvent event(middle, view->mapToGlobal(middle), {}, turn, {}, keys, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(view, &event);
}

void fillCameraMenu(DocumentWindow& window, QMenu* menu)
{
    Session& session = window.session;
    // Limited to the views, so that a focused list or slider still receives the arrow keys.
    const auto limitToViews = [&](QAction* action) {
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        for (Dock* dock : window.workspace.docksIn(Workspace::Area::View))
            dock->addAction(action);
    };
    for (const Arrow& arrow : arrows)
        limitToViews(addItem(menu, QString("Orbit %1, or nudge the pin").arg(arrow.name), {arrow.key}, [&] {
            if (session.state().probe)
                nudgePin(session, arrow.direction);
            else
                session.document.editWithoutUndo(
                    [&](SceneState& state) { state.scene.camera.orbit(5.f * arrow.direction); });
        }));
    menu->addSeparator();
    for (const Arrow& arrow : arrows)
        limitToViews(addItem(menu, QString("Pan ") + arrow.name, QString("Shift+") + arrow.key, [&] {
            sendWheelEvent(window, QPoint(-int(arrow.direction.x), int(arrow.direction.y)) * 80, Qt::ShiftModifier);
        }));
    menu->addSeparator();
    addItem(menu, "Zoom in", {"Z"}, [&] { sendWheelEvent(window, {0, 120}, {}); });
    addItem(menu, "Zoom out", {"X"}, [&] { sendWheelEvent(window, {0, -120}, {}); });
    menu->addSeparator();
    for (std::size_t i = 0; i < arrows.size(); ++i)
        addItem(menu, QString("Orbit the light ") + arrows[i].name, QString("JLIK"[i]),
                [&session, i] { orbitLight(session.document, 0, 5.f * arrows[i].direction); });
}

void listDocks(Workspace& workspace, Workspace::Area area, QMenu* menu)
{
    const QMap<QString, QString> keys{{"scene", "Ctrl+E"}, {"report", "Ctrl+I"}};
    for (Dock* dock : workspace.docksIn(area)) {
        QAction* item = addItem(menu, dock->windowTitle(), keys.value(dock->objectName()),
                                [&workspace, dock] { workspace.toggle(dock); });
        item->setCheckable(true);
        QObject::connect(menu, &QMenu::aboutToShow, item, [item, dock] { item->setChecked(!dock->isHidden()); });
    }
    menu->addSeparator();
}

void addExportItems(DocumentWindow& window, QMenu* menu)
{
    const auto addCopyAndSave = [&window](QMenu* to, const std::function<QWidget*()>& panel) {
        return std::array{addItem(to, "C&opy this view", {}, [=, &window] { window.exporter.copyImage(*panel()); }),
                          addItem(to, "Save this view as a fi&gure…", {},
                                  [=, &window] { window.exporter.askToSaveImage(*panel()); })};
    };
    const auto [copy, save] = addCopyAndSave(menu, [&] { return window.focusNavigator.currentDock()->widget(); });
    copy->setShortcut({"Ctrl+Shift+C"});
    save->setShortcut({"Ctrl+P"});
    for (ViewPane* pane : window.findChildren<ViewPane*>()) {
        auto* context = new QMenu(pane);
        addCopyAndSave(context, [pane] { return pane; });
        QObject::connect(pane, &ViewPane::contextMenuRequested, context, [context](QPoint at) { context->popup(at); });
    }
}

void addViewMenu(DocumentWindow& window, ThemeUi& theme)
{
    Workspace& workspace = window.workspace;
    FocusNavigator& focusNavigator = window.focusNavigator;
    QMenu* menu = window.menuBar()->addMenu("&View");
    listDocks(workspace, Workspace::Area::View, menu->addMenu("&Views"));
    QMenu* panels = menu->addMenu("&Panels");
    listDocks(workspace, Workspace::Area::Panel, panels);
    listDocks(workspace, Workspace::Area::Side, panels);
    fillCameraMenu(window, menu->addMenu("&Camera and light"));
    menu->addSeparator();
    addItem(menu, "&Restore the layout", {"Ctrl+0"}, [&] { workspace.restoreStandardLayout(); });
    addItem(menu, "Range, projected and mask &side by side", {"C"},
            [&] { workspace.arrangeViews(workspace.dock("projected")->isHidden() ? "comparison" : "standard"); });
    addItem(menu, "&Dock the floating views", {}, [&] { workspace.dockAll(); });
    addItem(menu, "Go to the &next view or panel", {"F6"}, [&] { focusNavigator.goToNextDock(true); });
    addItem(menu, "Go to the one &before", {"Shift+F6"}, [&] { focusNavigator.goToNextDock(false); });
    menu->addSeparator();
    addItem(menu, "&Maximise or restore this view", {"F"},
            [&] { workspace.toggleMaximised(focusNavigator.currentDock()); });
    addItem(menu, "Flo&at or dock this view", {"Shift+F"}, [&] {
        Dock* dock = focusNavigator.currentDock();
        dock->setFloating(!dock->isFloating());
    });
    addItem(menu, "Clos&e this view", {"Ctrl+F4"}, [&] { focusNavigator.currentDock()->close(); });
    addExportItems(window, menu);
    menu->addSeparator();
    theme.fillMenu(menu);
    addItem(menu, "&Full screen", {"F11"}, [&] { window.setWindowState(window.windowState() ^ Qt::WindowFullScreen); });
}

} // namespace

QMenu* makeAddMenu(DocumentWindow& window)
{
    auto* menu = new QMenu("&Add", &window);
    const auto add = [&](const QString& title, const std::function<void()>& action) {
        addItem(menu, title, {}, [&window, action] {
            window.workspace.reveal("scene");
            action();
        });
    };
    for (const QString& shape : shapeNames())
        add(shape.left(1).toUpper() + shape.mid(1),
            [&window, shape] { addObject(window.session, Object::ofShape(shape, 1).source); });
    add("Model…", [&] { window.files.askToAddModel(); });
    menu->addSeparator();
    add("Point light", [&] { addLight(window.session, Light::Type::Point); });
    add("Directional light", [&] { addLight(window.session, Light::Type::Directional); });
    add("Spot light", [&] { addLight(window.session, Light::Type::Spot); });
    return menu;
}

void addStandardMenus(DocumentWindow& window, CourseUi& course, ThemeUi& theme, QMenu* addMenu, ToolBar& toolBar)
{
    addFileMenu(window);
    addEditMenu(window, addMenu);
    addTechniqueMenu(window, toolBar);
    addFrameMenu(window, course.player, toolBar);
    addViewMenu(window, theme);
}

} // namespace shadowlab
