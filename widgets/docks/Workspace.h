#pragma once

#include "widgets/docks/Dock.h"
#include "widgets/docks/DockSizeRatios.h"

namespace shadowlab {

/// Arranges a window's docks.
class Workspace : public QObject {
    Q_OBJECT

public:
    enum class Area {
        View,  ///< The upper part of the window.
        Panel, ///< The column on the left, or the row under the views.
        Side,  ///< A column on the right that is hidden by default.
    };

    explicit Workspace(QMainWindow& window);

    Dock* add(const QString& id, const QString& title, QWidget* content, Area area);
    std::vector<Dock*> docksIn(Area area) const;
    Dock* dock(const QString& id) const;

    /// The default layout: the lesson and the settings on the left, and five views above the passes.
    void restoreStandardLayout();
    /// `name` is "standard", "comparison", or comma-separated view ids. The panels are unchanged.
    void arrangeViews(const QString& name);
    /// Without the lesson, the settings move beside the passes, which frees the left column.
    void setLessonVisible(bool isVisible);
    /// Shows and raises the dock.
    void reveal(const QString& id);
    /// Opens a dock as a tab of the one tool group. A view puts that group beside the camera view, in place of the
    /// other views. Until then the group is the side column.
    void openTool(const QString& id);
    /// A view that openTool() has put beside the camera view, or null.
    Dock* findToolView() const;
    /// Reveals the dock, or closes it if it is already in front.
    void toggle(Dock* dock);
    /// As toggle(), but with openTool().
    void toggleTool(const QString& id);
    void toggleMaximised(Dock* dock);
    bool isMaximised() const { return !m_stateBeforeMaximising.isEmpty(); }
    void dockAll();

    QByteArray save() const;
    bool restore(const QByteArray& saved);

private:
    /// How the four buffer views stand to the camera view.
    enum class BufferLayout { Custom, GridBeside, RowBelow };

    void leaveMaximised();
    void handleDockClosed(Dock* dock);
    /// The visible docks of `area` that are docked in `position`.
    std::vector<Dock*> findOpenDocks(Area area, Qt::DockWidgetAreas position) const;
    void moveToSideColumn(Dock* panel);
    /// Re-applies the size ratios after the side column has opened or closed.
    void fitViewsToSideColumn();
    void updatePlaceholder();
    BufferLayout detectBufferLayout() const;
    BufferLayout chooseBufferLayout() const;
    /// Shows only these views, and returns their size ratios.
    DockSizeRatios::Ratios placeViews(const QString& name);
    DockSizeRatios::Ratios placeBufferViews();
    DockSizeRatios::Ratios placePanels();

    QMainWindow& m_window;
    std::vector<std::pair<Dock*, Area>> m_docks;
    DockSizeRatios m_sizeRatios;
    std::vector<Dock*> m_toolGroup; ///< The docks that openTool() has opened. Some may have been closed since.
    QByteArray m_stateBeforeMaximising;
};

} // namespace shadowlab
