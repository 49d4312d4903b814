#include "widgets/docks/DockSizeRatios.h"

#include "widgets/core/Theme.h"

#include <QApplication>
#include <QLayout>
#include <QStyle>
#include <QToolBar>

#include <algorithm>

namespace shadowlab {

DockSizeRatios::DockSizeRatios(QMainWindow& window) : m_window(window)
{
    // A filter on the window itself would see the resize event only after the layout had resized the docks.
    qApp->installEventFilter(this);
}

QSizeF DockSizeRatios::computePanelScale() const
{
    const double fontScale = double(QApplication::font().pixelSize()) / defaultFontSize;
    const auto computeScale = [&](double windowScale) {
        return std::min(std::sqrt(fontScale * windowScale), 1.25 * windowScale);
    };
    return {computeScale(m_window.width() / 1280.0), computeScale(m_window.height() / 720.0)};
}

QSizeF DockSizeRatios::computeAreaSize(Qt::DockWidgetArea area) const
{
    double height = m_window.height();
    for (const QWidget* bar : QWidgetList{m_window.menuWidget(), m_window.findChild<QToolBar*>()})
        height -= bar && !bar->isHidden() ? bar->height() : 0;
    if (area == Qt::LeftDockWidgetArea)
        return {m_panelExtents.width() * m_appliedScale.width(), height};
    const double bottomHeight =
        findAreaRect(Qt::BottomDockWidgetArea).isEmpty() ? 0 : m_panelExtents.height() * m_appliedScale.height();
    const int separatorHeight = m_window.style()->pixelMetric(QStyle::PM_DockWidgetSeparatorExtent);
    return {double(m_window.centralWidget()->width()),
            area == Qt::BottomDockWidgetArea ? bottomHeight : height - bottomHeight - 2 * separatorHeight};
}

bool DockSizeRatios::isLaidOut(Dock* dock) const
{
    // The central widget is hidden while a dock is maximised.
    return !m_window.centralWidget()->isHidden() && dock->isInFront() && !dock->isFloating() &&
           m_window.dockWidgetArea(dock) != Qt::RightDockWidgetArea;
}

QRect DockSizeRatios::findAreaRect(Qt::DockWidgetArea area) const
{
    QRect bounds;
    for (const auto& [dock, ratio] : m_ratios)
        if (isLaidOut(dock) && m_window.dockWidgetArea(dock) == area)
            bounds |= dock->geometry();
    return bounds;
}

void DockSizeRatios::capture(bool includesUnchanged)
{
    for (auto& [dock, ratio] : m_ratios) {
        if (!isLaidOut(dock))
            continue;
        const QSize applied = std::exchange(m_appliedSizes[dock], dock->size());
        if (applied == dock->size() && !includesUnchanged)
            continue;
        const Qt::DockWidgetArea area = m_window.dockWidgetArea(dock);
        const QSizeF areaSize = findAreaRect(area).size().expandedTo({1, 1});
        ratio = {dock->width() / areaSize.width(), dock->height() / areaSize.height()};
        if (area == Qt::LeftDockWidgetArea && (includesUnchanged || applied.width() != dock->width()))
            m_panelExtents.setWidth(areaSize.width() / m_appliedScale.width());
        if (area == Qt::BottomDockWidgetArea && (includesUnchanged || applied.height() != dock->height()))
            m_panelExtents.setHeight(areaSize.height() / m_appliedScale.height());
    }
}

const DockSizeRatios::Ratios& DockSizeRatios::captureChangedRatios()
{
    if (m_window.isVisible())
        capture(false);
    return m_ratios;
}

void DockSizeRatios::captureAllRatios()
{
    layOut();
    capture(true);
}

void DockSizeRatios::layOut()
{
    m_window.layout()->invalidate();
    m_window.layout()->activate();
    m_appliedScale = computePanelScale();
}

void DockSizeRatios::resizeDocksIn(Qt::DockWidgetAreas areas)
{
    QList<QDockWidget*> docks;
    QList<int> widths, heights;
    for (const auto& [dock, ratio] : m_ratios) {
        if (!isLaidOut(dock) || ratio.isEmpty() || !areas.testFlag(m_window.dockWidgetArea(dock)))
            continue;
        const QSizeF areaSize = computeAreaSize(m_window.dockWidgetArea(dock));
        docks << dock;
        widths << std::max(1, qRound(ratio.width() * areaSize.width()));
        heights << std::max(1, qRound(ratio.height() * areaSize.height()));
    }
    m_window.resizeDocks(docks, widths, Qt::Horizontal);
    m_window.resizeDocks(docks, heights, Qt::Vertical);
    layOut();
}

void DockSizeRatios::apply(const Ratios& changes)
{
    for (const auto& [dock, ratio] : changes)
        m_ratios[dock] = ratio;
    layOut();
    // The left area determines the width of the other two.
    resizeDocksIn(Qt::LeftDockWidgetArea);
    resizeDocksIn(Qt::TopDockWidgetArea | Qt::BottomDockWidgetArea);
    for (const auto& [dock, ratio] : m_ratios)
        if (isLaidOut(dock) && !ratio.isEmpty())
            m_appliedSizes[dock] = dock->size();
}

bool DockSizeRatios::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == &m_window && event->type() == QEvent::Resize) {
        captureChangedRatios();
        apply();
    }
    return false;
}

} // namespace shadowlab
