#include "widgets/docks/Workspace.h"

#include "renderer/views/View.h"
#include "widgets/core/Panel.h"

#include <QLabel>
#include <QPushButton>

#include <algorithm>

namespace shadowlab {
namespace {

constexpr int layoutVersion = 1;

/// The central widget. Its height is 0 while any view is docked.
QWidget* makePlaceholder(Workspace& workspace)
{
    auto* placeholder = new QWidget;
    auto* text = new QLabel("No view is open here. View > Views and View > Panels open them one by one.");
    text->setWordWrap(true);
    text->setAlignment(Qt::AlignCenter);
    auto* button = new QPushButton("  Restore the layout (Ctrl+0)  ");
    button->setObjectName("restore layout");
    button->setFocusPolicy(Qt::NoFocus);
    QObject::connect(button, &QPushButton::clicked, &workspace, &Workspace::restoreStandardLayout);
    QVBoxLayout* column = layOutColumn(placeholder, {}, {text, button});
    column->setAlignment(button, Qt::AlignHCenter);
    column->insertStretch(0);
    column->addStretch();
    return placeholder;
}

} // namespace

Workspace::Workspace(QMainWindow& window) : m_window(window), m_sizeRatios(window)
{
    // Without a central widget, the side column would take all the width above the other docks' minimum.
    window.setCentralWidget(makePlaceholder(*this));
}

Dock* Workspace::add(const QString& id, const QString& title, QWidget* content, Area area)
{
    auto* dock = new Dock(id, title, content);
    m_docks.emplace_back(dock, area);
    m_window.addDockWidget(Qt::TopDockWidgetArea, dock);
    dock->hide();
    m_sizeRatios.watch(dock);
    connect(dock, &Dock::maximiseToggled, this, [this, dock] { toggleMaximised(dock); });
    connect(dock, &Dock::closed, this, [this, dock] { handleDockClosed(dock); }, Qt::QueuedConnection);
    connect(dock, &Dock::topLevelChanged, this, &Workspace::updatePlaceholder, Qt::QueuedConnection);
    connect(
        dock->toggleViewAction(), &QAction::toggled, this,
        [this, area](bool isShown) {
            updatePlaceholder();
            if (area == Area::Side && !isShown && !isMaximised() &&
                findOpenDocks(Area::Side, Qt::RightDockWidgetArea).empty())
                fitViewsToSideColumn();
        },
        Qt::QueuedConnection);
    return dock;
}

void Workspace::handleDockClosed(Dock* dock)
{
    // Restore the layout after closing a maximised dock, or the last view that replaced the standard ones.
    if (isMaximised()) {
        leaveMaximised();
        dock->hide();
    }
    const std::vector<Dock*> views = docksIn(Area::View);
    if (std::ranges::contains(views, dock) && !getViewIds(getDefaultViews()).contains(dock->objectName()) &&
        std::ranges::all_of(views, [](const Dock* view) { return view->isHidden() || view->objectName() == "camera"; }))
        arrangeViews("standard");
}

std::vector<Dock*> Workspace::docksIn(Area area) const
{
    std::vector<Dock*> found;
    for (const auto& [dock, dockArea] : m_docks)
        if (dockArea == area)
            found.push_back(dock);
    return found;
}

Dock* Workspace::dock(const QString& id) const
{
    return m_window.findChild<Dock*>(id, Qt::FindDirectChildrenOnly);
}

std::vector<Dock*> Workspace::findOpenDocks(Area area, Qt::DockWidgetAreas position) const
{
    std::vector<Dock*> docks = docksIn(area);
    std::erase_if(docks, [&](Dock* dock) {
        return dock->isHidden() || dock->isFloating() || !position.testFlag(m_window.dockWidgetArea(dock));
    });
    return docks;
}

void Workspace::updatePlaceholder()
{
    QWidget& placeholder = *m_window.centralWidget();
    const bool isNeeded = findOpenDocks(Area::View, Qt::AllDockWidgetAreas).empty();
    placeholder.setMaximumHeight(isNeeded ? QWIDGETSIZE_MAX : 0);
    for (QWidget* part : placeholder.findChildren<QWidget*>())
        part->setVisible(isNeeded);
}

void Workspace::restoreStandardLayout()
{
    leaveMaximised();
    dockAll();
    m_toolGroup.clear();
    for (const Qt::Corner corner : {Qt::TopLeftCorner, Qt::BottomLeftCorner})
        m_window.setCorner(corner, Qt::LeftDockWidgetArea);
    for (const Qt::Corner corner : {Qt::TopRightCorner, Qt::BottomRightCorner})
        m_window.setCorner(corner, Qt::RightDockWidgetArea);
    for (Dock* side : docksIn(Area::Side)) {
        m_window.addDockWidget(Qt::RightDockWidgetArea, side, Qt::Vertical);
        side->hide();
    }
    DockSizeRatios::Ratios ratios = placePanels();
    ratios.merge(placeViews("standard"));
    m_sizeRatios.resetPanelAreas();
    m_sizeRatios.apply(ratios);
}

DockSizeRatios::Ratios Workspace::placePanels()
{
    m_window.addDockWidget(Qt::LeftDockWidgetArea, dock("lesson"), Qt::Vertical);
    m_window.addDockWidget(Qt::LeftDockWidgetArea, dock("settings"), Qt::Vertical);
    m_window.addDockWidget(Qt::BottomDockWidgetArea, dock("passes"), Qt::Horizontal);
    for (Dock* panel : docksIn(Area::Panel))
        panel->show();
    return {{dock("lesson"), {1, 0.68}}, {dock("settings"), {1, 0.32}}, {dock("passes"), {1, 1}}};
}

void Workspace::setLessonVisible(bool isVisible)
{
    m_sizeRatios.captureChangedRatios();
    dock("lesson")->setVisible(isVisible);
    if (m_window.dockWidgetArea(dock("lesson")) != Qt::LeftDockWidgetArea || dock("settings")->isHidden() ||
        dock("settings")->isFloating() || dock("passes")->isHidden())
        return;
    if (isVisible)
        return m_sizeRatios.apply(placePanels());
    m_window.addDockWidget(Qt::BottomDockWidgetArea, dock("settings"), Qt::Horizontal);
    m_sizeRatios.apply({{dock("passes"), {0.7, 1}}, {dock("settings"), {0.3, 1}}});
}

void Workspace::arrangeViews(const QString& name)
{
    leaveMaximised();
    const std::vector<Dock*> views = docksIn(Area::View);
    const auto hasFocus = [this](const Dock* view) { return view->isAncestorOf(m_window.focusWidget()); };
    const bool hadFocus = std::ranges::any_of(views, hasFocus);
    m_sizeRatios.captureChangedRatios();
    std::erase_if(m_toolGroup, [&](Dock* tool) { return std::ranges::contains(views, tool); });
    for (Dock* panel : findOpenDocks(Area::Side, Qt::TopDockWidgetArea))
        moveToSideColumn(panel);
    m_sizeRatios.apply(placeViews(name));
    // Otherwise the arrow keys go to whichever panel Qt focused when it hid that view.
    if (hadFocus && std::ranges::none_of(views, hasFocus))
        (*std::ranges::find(views, false, &Dock::isHidden))->widget()->setFocus();
}

DockSizeRatios::Ratios Workspace::placeViews(const QString& name)
{
    const QStringList ids = name == "standard"     ? getViewIds(getDefaultViews())
                            : name == "comparison" ? QStringList{"range", "projected", "mask"}
                                                   : name.split(',');
    for (Dock* view : docksIn(Area::View)) {
        view->setFloating(false);
        view->setVisible(ids.contains(view->objectName()));
        m_window.addDockWidget(Qt::TopDockWidgetArea, view, Qt::Horizontal);
    }
    updatePlaceholder();
    if (name == "standard")
        return placeBufferViews();
    DockSizeRatios::Ratios ratios;
    for (const QString& id : ids) {
        m_window.addDockWidget(Qt::TopDockWidgetArea, dock(id), Qt::Horizontal);
        ratios[dock(id)] = {1.0 / double(ids.size()), 1};
    }
    return ratios;
}

DockSizeRatios::Ratios Workspace::placeBufferViews()
{
    const auto split = [this](const char* first, const char* second, Qt::Orientation orientation) {
        m_window.splitDockWidget(dock(first), dock(second), orientation);
    };
    const bool isRow = chooseBufferLayout() == BufferLayout::RowBelow;
    split("camera", "light", isRow ? Qt::Vertical : Qt::Horizontal);
    split("light", "depth", Qt::Horizontal);
    split(isRow ? "depth" : "light", "range", isRow ? Qt::Horizontal : Qt::Vertical);
    split(isRow ? "range" : "depth", "stencil", isRow ? Qt::Horizontal : Qt::Vertical);

    DockSizeRatios::Ratios ratios{{dock("camera"), isRow ? QSizeF(1, 0.68) : QSizeF(0.58, 1)}};
    for (const QString& id : getViewIds(getDefaultViews()))
        ratios.try_emplace(dock(id), isRow ? QSizeF(0.25, 0.32) : QSizeF(0.21, 0.5));
    return ratios;
}

// Beside the side column, a grid would leave the camera view narrower than it is high.
Workspace::BufferLayout Workspace::chooseBufferLayout() const
{
    return findOpenDocks(Area::Side, Qt::RightDockWidgetArea).empty() ? BufferLayout::GridBeside
                                                                      : BufferLayout::RowBelow;
}

Workspace::BufferLayout Workspace::detectBufferLayout() const
{
    QStringList openIds;
    for (const Dock* view : docksIn(Area::View))
        if (view->isInFront())
            openIds << view->objectName();
    if (openIds != getViewIds(getDefaultViews()) ||
        std::cmp_not_equal(findOpenDocks(Area::View, Qt::TopDockWidgetArea).size(), openIds.size()))
        return BufferLayout::Custom;
    const QPoint camera = dock("camera")->pos(), light = dock("light")->pos(), depth = dock("depth")->pos(),
                 range = dock("range")->pos(), stencil = dock("stencil")->pos();
    if (light.x() == camera.x() && light.y() == depth.y() && light.y() == range.y() && light.y() == stencil.y())
        return BufferLayout::RowBelow;
    const bool isGrid = light.y() == camera.y() && depth.y() == camera.y() && camera.x() < light.x() &&
                        light.x() == range.x() && depth.x() == stencil.x();
    return isGrid ? BufferLayout::GridBeside : BufferLayout::Custom;
}

void Workspace::fitViewsToSideColumn()
{
    const BufferLayout current = detectBufferLayout();
    const bool isMismatched = current != BufferLayout::Custom && current != chooseBufferLayout();
    m_sizeRatios.apply(isMismatched ? placeViews("standard") : DockSizeRatios::Ratios());
}

void Workspace::moveToSideColumn(Dock* panel)
{
    std::vector<Dock*> others = findOpenDocks(Area::Side, Qt::RightDockWidgetArea);
    std::erase(others, panel);
    if (others.empty())
        m_window.addDockWidget(Qt::RightDockWidgetArea, panel, Qt::Vertical);
    else
        m_window.tabifyDockWidget(others.front(), panel);
    const std::vector<Dock*> leftPanels = findOpenDocks(Area::Panel, Qt::LeftDockWidgetArea);
    const int availableWidth = m_window.width() - (leftPanels.empty() ? 0 : leftPanels.front()->width());
    m_window.resizeDocks({panel}, {std::min(panel->widget()->sizeHint().width(), availableWidth * 42 / 100)},
                         Qt::Horizontal);
}

void Workspace::reveal(const QString& id)
{
    Dock* target = dock(id);
    if (target->isHidden())
        leaveMaximised();
    const bool isOpening = target->isHidden() && !target->isFloating();
    m_sizeRatios.captureChangedRatios();
    if (isOpening && std::ranges::contains(docksIn(Area::Side), target)) {
        // It may last have been a tab beside the camera view.
        m_window.addDockWidget(Qt::RightDockWidgetArea, target, Qt::Vertical);
        target->show();
        moveToSideColumn(target);
        fitViewsToSideColumn();
    } else {
        target->show();
        updatePlaceholder();
        if (isOpening && std::ranges::contains(docksIn(Area::View), target))
            m_window.resizeDocks({target}, {m_window.centralWidget()->width() / 2}, Qt::Horizontal);
        else if (isOpening)
            m_sizeRatios.apply();
    }
    target->raise();
}

Dock* Workspace::findToolView() const
{
    const std::vector<Dock*> views = findOpenDocks(Area::View, Qt::TopDockWidgetArea);
    const auto view = std::ranges::find_first_of(views, m_toolGroup);
    return view == views.end() ? nullptr : *view;
}

void Workspace::openTool(const QString& id)
{
    Dock* target = dock(id);
    if (target->isHidden())
        leaveMaximised();
    const bool isView = std::ranges::contains(docksIn(Area::View), target);
    if (!target->isHidden() || target->isFloating())
        return reveal(id);
    std::erase_if(m_toolGroup, [](const Dock* tool) { return tool->isHidden() || tool->isFloating(); });
    if (!isView && !findToolView()) {
        m_toolGroup.push_back(target);
        return reveal(id);
    }

    m_sizeRatios.captureChangedRatios();
    DockSizeRatios::Ratios ratios;
    if (Dock* toolView = findToolView()) {
        ratios[target] = m_sizeRatios.captureChangedRatios().at(toolView);
        m_window.tabifyDockWidget(toolView, target);
        target->show();
    } else {
        ratios = placeViews("camera," + id);
        for (Dock* tool : m_toolGroup) {
            m_window.tabifyDockWidget(target, tool);
            ratios[tool] = ratios[target];
        }
    }
    m_toolGroup.push_back(target);
    target->raise();
    m_sizeRatios.apply(ratios);
}

void Workspace::toggleTool(const QString& id)
{
    if (dock(id)->isInFront())
        dock(id)->close();
    else
        openTool(id);
}

void Workspace::toggle(Dock* dock)
{
    if (!dock->isInFront())
        reveal(dock->objectName());
    else
        dock->close();
}

void Workspace::leaveMaximised()
{
    m_window.centralWidget()->show();
    if (!isMaximised())
        return;
    m_window.restoreState(std::exchange(m_stateBeforeMaximising, {}), layoutVersion);
    updatePlaceholder();
    m_sizeRatios.apply();
}

void Workspace::toggleMaximised(Dock* dock)
{
    if (dock->isFloating()) {
        dock->setWindowState(dock->windowState() ^ Qt::WindowMaximized);
    } else if (isMaximised()) {
        leaveMaximised();
    } else {
        m_sizeRatios.captureChangedRatios();
        m_stateBeforeMaximising = m_window.saveState(layoutVersion);
        for (const auto& [other, area] : m_docks)
            if (other != dock && !other->isFloating())
                other->hide();
        // Otherwise the empty central widget takes up space beside the maximised dock.
        m_window.centralWidget()->hide();
        dock->widget()->setFocus();
    }
}

void Workspace::dockAll()
{
    for (const auto& [dock, area] : m_docks)
        dock->setFloating(false);
}

QByteArray Workspace::save() const
{
    return m_stateBeforeMaximising.isEmpty() ? m_window.saveState(layoutVersion) : m_stateBeforeMaximising;
}

bool Workspace::restore(const QByteArray& saved)
{
    if (!m_window.restoreState(saved, layoutVersion))
        return false;
    updatePlaceholder();
    m_sizeRatios.captureAllRatios();
    return true;
}

} // namespace shadowlab
