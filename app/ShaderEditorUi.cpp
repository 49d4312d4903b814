#include "app/ShaderEditorUi.h"

#include "app/DocumentWindow.h"
#include "lessons/exercises/ExerciseReader.h"
#include "widgets/core/MenuItems.h"
#include "widgets/docks/NotificationBar.h"
#include "widgets/shader_editor/ShaderEditorPanel.h"

#include <QMenu>

namespace shadowlab {

ShaderEditorUi::ShaderEditorUi(DocumentWindow& window)
    : editSession(window.session, [&window] { return window.files.confirmDiscard(); }), m_window(window)
{
}

void ShaderEditorUi::addDock()
{
    Workspace& workspace = m_window.workspace;
    m_panel = new ShaderEditorPanel(m_window.session, editSession);
    Dock* dock = workspace.add("workbench", "Workbench", m_panel, Workspace::Area::Side);
    // Maximising a view hides this dock, which should not deactivate the user's code. Nor should a transient layout,
    // hence the queued connection.
    const auto follow = [this, dock, &workspace] {
        if (!workspace.isMaximised())
            editSession.setOpen(!dock->isHidden());
    };
    connect(dock, &Dock::visibilityChanged, m_panel, follow, Qt::QueuedConnection);
    connect(dock, &Dock::closed, m_panel, [this] { editSession.setOpen(false); });
    connect(&editSession, &ShaderEditSession::exerciseChanged, m_panel, [this] { arrangeForExercise(); });
    connect(&editSession, &ShaderEditSession::graded, dock, &Dock::raise);
    m_window.notificationBar->watch(editSession.job());
}

void ShaderEditorUi::reveal()
{
    m_window.workspace.reveal("workbench");
    m_panel->setFocus();
}

void ShaderEditorUi::start(Exercise exercise)
{
    reveal();
    editSession.enterExercise(std::make_shared<const Grader>(std::move(exercise)));
}

/// An exercise hides the lesson, whose text is about another scene, and shows the error view.
void ShaderEditorUi::arrangeForExercise()
{
    const bool inExercise = editSession.grader() != nullptr;
    if (inExercise)
        m_panel->setFocus();
    if (std::exchange(m_hasExerciseLayout, inExercise) == inExercise)
        return;
    m_window.workspace.arrangeViews(inExercise ? "camera,error" : "standard");
    m_window.workspace.setLessonVisible(!inExercise);
    if (!m_window.workspace.dock("workbench")->isHidden())
        m_window.workspace.reveal("workbench");
}

void ShaderEditorUi::fillMenu(QMenu* menu)
{
    addItem(menu, "Shader &workbench", {"Ctrl+W"}, [this] {
        m_window.workspace.toggle(m_window.workspace.dock("workbench"));
        if (m_panel->isVisible())
            m_panel->setFocus();
    });
    QMenu* exercises = menu->addMenu("&Exercises");
    int number = 0;
    for (const BuiltInExercise& name : builtInExercises())
        addItem(exercises, QString("&%1. ").arg(++number) + name.title, {}, [this, &name] {
            reveal();
            editSession.startExercise(name.id);
        });
    addItem(exercises, "From a &file…", {}, [this] {
        reveal();
        m_panel->askForExercise();
    });
    QAction* check = addItem(menu, "&Check the answer", {}, [this] { editSession.check(); });
    check->setShortcuts({{"Ctrl+Return"}, {"Ctrl+Enter"}});
    check->setEnabled(false);
    connect(&editSession, &ShaderEditSession::exerciseChanged, check,
            [this, check] { check->setEnabled(editSession.grader() != nullptr); });
}

} // namespace shadowlab
