#include "app/AnalysisUi.h"

#include "app/DocumentWindow.h"
#include "widgets/analysis/ComparePanel.h"
#include "widgets/analysis/InspectorPanel.h"
#include "widgets/analysis/ProbePanel.h"
#include "widgets/analysis/SectionPane.h"
#include "widgets/analysis/SweepPanel.h"
#include "widgets/core/Actions.h"
#include "widgets/core/MenuItems.h"
#include "widgets/docks/ToolBar.h"
#include "widgets/view/ViewPane.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMenu>

namespace shadowlab {

AnalysisUi::AnalysisUi(DocumentWindow& window) : passPlayback(window.session), m_window(window)
{
    qApp->installEventFilter(this);
    connect(&window.document, &Document::stateChanged, this, &AnalysisUi::updateProbeDock);
}

void AnalysisUi::addDocks()
{
    using Area = Workspace::Area;
    Session& session = m_window.session;
    Workspace& workspace = m_window.workspace;
    auto* section = new SectionPane(session);
    auto* compare = new ComparePanel(session);
    auto* inspector = new InspectorPanel(session, passPlayback);
    const ViewInfo& info = getViewInfo(View::Section);
    connect(workspace.add(info.id, info.title, section, Area::View), &Dock::visibilityChanged, section,
            &SectionPane::setOnScreen);
    connect(workspace.add("probe", "Probe", new ProbePanel(session), Area::Side), &Dock::closed, this,
            [&session] { pin(session.document, std::nullopt); });
    connect(workspace.add("inspector", "Pass inspector", inspector, Area::Side), &Dock::visibilityChanged, inspector,
            &InspectorPanel::setOnScreen);
    Dock* compareDock = workspace.add("compare", "Compare", compare, Area::Side);
    // Maximising the camera view hides this dock, but must not end the comparison.
    connect(compareDock, &Dock::visibilityChanged, compare, [compare, compareDock, &workspace] {
        if (!workspace.isMaximised())
            compare->setOpen(!compareDock->isHidden());
    });
    workspace.add("sweep", "Sweep", new SweepPanel(session, m_window.renderThread), Area::Side);
}

void AnalysisUi::updateProbeDock()
{
    const bool pinned = m_window.document.state().probe.has_value();
    if (std::exchange(m_isPinned, pinned) == pinned || !m_window.workspace.dock("probe"))
        return;
    Workspace& workspace = m_window.workspace;
    // A click that moves the cross-section must not cover it.
    if (pinned && !workspace.isMaximised() && !workspace.findToolView())
        workspace.openTool("probe");
    else if (!pinned)
        workspace.dock("probe")->hide();
}

QAction* AnalysisUi::addToolItem(QMenu* menu, const QString& title, const QKeySequence& shortcut, const QString& dockId)
{
    const Dock* dock = m_window.workspace.dock(dockId);
    QAction* item = addItem(menu, title, shortcut, [this, dock, dockId] {
        const bool needsPin = (dockId == "probe" || dockId == "section") && !dock->isInFront();
        // Before the layout changes, while the pointer is still over the same point.
        if (needsPin && !m_window.session.state().probe)
            pinHoveredPoint(m_window.session);
        if (needsPin)
            m_window.workspace.openTool(dockId);
        else
            m_window.workspace.toggleTool(dockId);
    });
    item->setCheckable(true);
    const auto updateCheckedState = [item, dock] { item->setChecked(dock->isInFront()); };
    connect(item, &QAction::triggered, dock, updateCheckedState);
    connect(dock, &Dock::visibilityChanged, dock, updateCheckedState, Qt::QueuedConnection);
    return item;
}

void AnalysisUi::fillMenu(QMenu* menu, ToolBar& toolBar)
{
    Session& session = m_window.session;
    Workspace& workspace = m_window.workspace;
    toolBar.addButton("probe", "Probe", addToolItem(menu, "Pro&be", {}, "probe"));
    addItem(menu, "&Pin the point under the pointer, or the middle", {"P"}, [&] { pinHoveredPoint(session); });
    QAction* unpin = addItem(menu, "&Unpin", {"Esc"}, [&] { pin(session.document, std::nullopt); });
    observe(session.document, &Document::stateChanged,
            [&session, unpin] { unpin->setEnabled(session.state().probe.has_value()); });
    toolBar.addButton("section", "Cross-section", addToolItem(menu, "Camera and cross-&section", {"N"}, "section"));
    menu->addSeparator();
    toolBar.addButton("error", "Error", addToolItem(menu, "Camera and &error", {"W"}, "error"));
    toolBar.addButton("overview", "Overview", addToolItem(menu, "Camera and &overview", {"O"}, "overview"));
    addCheckItem(
        menu, "&Ray-traced image\tHold H", {}, session.views, &ViewRequests::changed,
        [&] { return session.views.showsGroundTruth(); },
        [&](bool isShown) { session.views.setShowsGroundTruth(isShown); });
    toolBar.addButton("compare", "Compare", addToolItem(menu, "&Compare side by side", {"D"}, "compare"));
    ViewCanvas& camera = workspace.dock("camera")->findChild<ViewPane*>()->canvas();
    for (const auto& [title, key, fraction] :
         {std::tuple("Move the divider left", "[", -0.05), {"Move the divider right", "]", 0.05}})
        addItem(menu, title, {key}, [&camera, step = fraction] {
            if (const std::optional<double> x = camera.divider())
                camera.moveDivider(*x + step * camera.width());
        });
    addToolItem(menu, "S&weep a setting", {"V"}, "sweep");
    menu->addSeparator();
    toolBar.addButton("inspector", "Inspector", addToolItem(menu, "Pass &inspector", {"Q"}, "inspector"));
    addItem(menu, "Play the frame in slow &motion", {"Shift+Space"},
            [this] { passPlayback.setPlaying(!passPlayback.isPlaying()); });
    QAction* histograms = addItem(menu, "&Histograms", {"B"}, [] {});
    histograms->setCheckable(true);
    for (ViewPane* pane : m_window.findChildren<ViewPane*>())
        connect(histograms, &QAction::toggled, pane, &ViewPane::showHistogram);
}

bool AnalysisUi::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::ApplicationDeactivate)
        m_window.session.views.setShowsGroundTruth(false);
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::KeyRelease)
        return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    if (key->key() != Qt::Key_H || key->modifiers() != Qt::NoModifier || isKeyboardCaptured())
        return false;
    if (!key->isAutoRepeat())
        m_window.session.views.setShowsGroundTruth(event->type() == QEvent::KeyPress);
    return true;
}

} // namespace shadowlab
