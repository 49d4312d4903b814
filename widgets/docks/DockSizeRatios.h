#pragma once

#include "widgets/docks/Dock.h"

#include <QMainWindow>

#include <map>

namespace shadowlab {

/// Keeps each dock's size proportional to its dock area when the window or the side column is resized. By default, Qt
/// adds or removes the same number of pixels for each dock.
///
/// The left and bottom areas hold text and controls, which need little more room in a larger window. They grow with
/// the square root of the window's size, and the views in the top area take the rest.
class DockSizeRatios : public QObject {
    Q_OBJECT

public:
    /// Fractions of the size of the dock's area.
    using Ratios = std::map<Dock*, QSizeF>;

    explicit DockSizeRatios(QMainWindow& window);

    void watch(Dock* dock) { m_ratios[dock] = {}; }
    /// Updates the ratio of each dock that was resized since apply(), for example by a splitter drag.
    const Ratios& captureChangedRatios();
    /// Updates every dock's ratio from its current size.
    void captureAllRatios();
    /// Restores the default width of the left area and height of the bottom area, at the next apply().
    void resetPanelAreas() { m_panelExtents = defaultPanelExtents; }
    /// Merges `changes` into the ratios, and resizes the docks.
    void apply(const Ratios& changes = {});

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// The width of the left area and the height of the bottom area, at 1280 × 720 with the default font.
    static constexpr QSizeF defaultPanelExtents{330, 208};

    /// The factors by which the panel extents are multiplied at the current window size and font.
    QSizeF computePanelScale() const;
    QSizeF computeAreaSize(Qt::DockWidgetArea area) const;
    bool isLaidOut(Dock* dock) const;
    /// The bounding rectangle of the docks that are laid out in `area`.
    QRect findAreaRect(Qt::DockWidgetArea area) const;
    void capture(bool includesUnchanged);
    void resizeDocksIn(Qt::DockWidgetAreas areas);
    void layOut();

    QMainWindow& m_window;
    Ratios m_ratios;
    std::map<Dock*, QSize> m_appliedSizes;
    QSizeF m_panelExtents = defaultPanelExtents;
    QSizeF m_appliedScale{1, 1}; ///< computePanelScale() at the last layout.
};

} // namespace shadowlab
