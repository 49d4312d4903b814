#include "widgets/docks/FocusNavigator.h"

#include "widgets/core/PaintedOverlay.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QKeyEvent>
#include <QLayout>
#include <QMenuBar>
#include <QScrollArea>

#include <algorithm>

namespace shadowlab {
namespace {

/// Views and text pages draw no focus indicator of their own.
void paintFocusRing(QPainter& painter, const QWidget& overlay)
{
    painter.setPen(QPen(overlay.palette().link(), 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(overlay.rect().adjusted(1, 1, -1, -1));
}

bool isMenuFocused()
{
    return QApplication::activePopupWidget() || qobject_cast<QMenuBar*>(QApplication::focusWidget());
}

bool isDialogActive()
{
    return qobject_cast<QDialog*>(QApplication::activeWindow()) != nullptr;
}

QWidgetList listWidgets(const QLayout& layout)
{
    QWidgetList widgets;
    for (int i = 0; i < layout.count(); ++i) {
        if (QLayoutItem* item = layout.itemAt(i); item->widget())
            widgets << item->widget();
        else if (item->layout())
            widgets << listWidgets(*item->layout());
    }
    return widgets;
}

QWidgetList listTabStops(QWidget* widget)
{
    if (!widget->isVisible() || !widget->isEnabled() || widget->isWindow())
        return {};
    QWidgetList parts = widget->findChildren<QWidget*>(Qt::FindDirectChildrenOnly), tabStops;
    // A scroll area scrolls to its focused child, so it needs no tab stop.
    if ((widget->focusPolicy() & Qt::TabFocus) && !widget->focusProxy() && !qobject_cast<QScrollArea*>(widget)) {
        tabStops << widget;
        // Without a layout, its children are subcontrols, such as a list's header or a spin box's line edit.
        if (!widget->layout() || qobject_cast<QAbstractScrollArea*>(widget))
            return tabStops;
    }
    if (widget->layout())
        parts = listWidgets(*widget->layout());
    else
        std::ranges::sort(parts, {}, [](const QWidget* part) { return std::pair(part->y(), part->x()); });
    for (QWidget* part : parts)
        tabStops << listTabStops(part);
    return tabStops;
}

/// The next or previous index, with wraparound. For index -1, the first or the last.
qsizetype stepIndex(qsizetype index, qsizetype count, bool forwards)
{
    return forwards ? (index + 1) % count : (std::max<qsizetype>(index, 0) + count - 1) % count;
}

} // namespace

bool isKeyboardCaptured()
{
    const QWidget* focus = QApplication::focusWidget();
    return isMenuFocused() || isDialogActive() || (focus && focus->testAttribute(Qt::WA_InputMethodEnabled));
}

FocusNavigator::FocusNavigator(Workspace& workspace) : m_workspace(workspace)
{
    qApp->installEventFilter(this);
}

std::vector<Dock*> FocusNavigator::docksInOrder() const
{
    using Area = Workspace::Area;
    std::vector<Dock*> all;
    for (const Area area : {Area::View, Area::Panel, Area::Side}) {
        std::vector<Dock*> docks = m_workspace.docksIn(area);
        std::erase_if(docks, [](const Dock* dock) { return !dock->isInFront(); });
        // Views are read row by row, and panels column by column.
        std::ranges::sort(docks, {}, [area](const Dock* dock) {
            const QPoint position = area == Area::View ? dock->pos().transposed() : dock->pos();
            return std::tuple(dock->isFloating(), position.x(), position.y());
        });
        all.append_range(docks);
    }
    return all;
}

QWidgetList FocusNavigator::tabStops() const
{
    QWidgetList all;
    for (const Dock* dock : docksInOrder())
        if (!dock->isFloating())
            all << listTabStops(dock->widget());
    return all;
}

void FocusNavigator::moveFocus(bool forwards)
{
    if (const QWidgetList all = tabStops(); !all.isEmpty())
        all[stepIndex(all.indexOf(all.first()->window()->focusWidget()), all.size(), forwards)]->setFocus(
            forwards ? Qt::TabFocusReason : Qt::BacktabFocusReason);
}

void FocusNavigator::goToNextDock(bool forwards)
{
    QWidgetList firstStops;
    qsizetype currentIndex = -1;
    for (const Dock* dock : docksInOrder()) {
        if (dock->isAncestorOf(QApplication::focusWidget()))
            currentIndex = firstStops.size();
        firstStops << listTabStops(dock->widget()).mid(0, 1);
    }
    if (firstStops.isEmpty())
        return;
    QWidget* next = firstStops[stepIndex(currentIndex, firstStops.size(), forwards)];
    next->activateWindow();
    next->setFocus(Qt::TabFocusReason);
    setKeyboardActive(true);
}

Dock* FocusNavigator::currentDock() const
{
    const std::vector<Dock*> docks = docksInOrder();
    if (const auto hovered = std::ranges::find_if(docks, &Dock::underMouse);
        hovered != docks.end() && !m_isKeyboardActive)
        return *hovered;
    for (Dock* dock : docks)
        if (dock->isAncestorOf(QApplication::focusWidget()))
            return dock;
    return docks.empty() ? m_workspace.dock("camera") : docks.front();
}

bool FocusNavigator::overridesShortcuts(const QKeyEvent& key) const
{
    if (key.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier))
        return false;
    if (isMenuFocused())
        return true;
    if (isDialogActive())
        return QList{Qt::Key_PageUp, Qt::Key_PageDown, Qt::Key_Space, Qt::Key_Escape}.contains(Qt::Key(key.key()));
    // Space activates a button only if it was focused by keyboard. Otherwise it toggles the animation.
    const QWidget* focus = QApplication::focusWidget();
    return m_isKeyboardActive && key.key() == Qt::Key_Space &&
           (qobject_cast<const QAbstractButton*>(focus) || qobject_cast<const QComboBox*>(focus));
}

void FocusNavigator::setKeyboardActive(bool isKeyboardActive)
{
    m_isKeyboardActive = isKeyboardActive;
    m_cursorPosition = QCursor::pos();
    delete m_ring;
    if (QWidget* focus = QApplication::focusWidget();
        isKeyboardActive && focus && !isMenuFocused() && !isDialogActive())
        m_ring = new PaintedOverlay(*focus, "focus ring", paintFocusRing);
}

bool FocusNavigator::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::ShortcutOverride && overridesShortcuts(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    const int key = type == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Tab || key == Qt::Key_Backtab) {
        m_isKeyboardActive = true;
    } else if (type == QEvent::FocusIn && watched->isWidgetType()) {
        setKeyboardActive(m_isKeyboardActive);
    } else if (m_isKeyboardActive && watched->isWindowType() &&
               (type == QEvent::MouseButtonPress ||
                (type == QEvent::MouseMove && (QCursor::pos() - m_cursorPosition).manhattanLength() > 20))) {
        setKeyboardActive(false);
    }
    return false;
}

} // namespace shadowlab
