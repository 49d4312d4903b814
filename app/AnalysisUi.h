#pragma once

#include "widgets/analysis/PassPlayback.h"

class QMenu;

namespace shadowlab {

class DocumentWindow;
class ToolBar;

/// Creates the analysis docks: the probe, the comparison, the parameter sweep and the pass inspector. They are hidden
/// and idle until opened.
class AnalysisUi : public QObject {
    Q_OBJECT

public:
    explicit AnalysisUi(DocumentWindow& window);

    void addDocks();
    void fillMenu(QMenu* menu, ToolBar& toolBar);

    PassPlayback passPlayback;

protected:
    /// Tracks the H key, which shows the ground truth while held. A QShortcut reports no key release.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void updateProbeDock();
    /// Adds a menu item that toggles the tool's dock. It is checked while the dock is in front.
    QAction* addToolItem(QMenu* menu, const QString& title, const QKeySequence& shortcut, const QString& dockId);

    DocumentWindow& m_window;
    bool m_isPinned = false;
};

} // namespace shadowlab
