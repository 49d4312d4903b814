#pragma once

#include "widgets/course/LessonPlayer.h"
#include "widgets/docks/Workspace.h"

#include <QPointer>

namespace shadowlab {

/// Shows the current step's views, callouts, settings and panel.
class StepHighlighter : public QObject {
    Q_OBJECT

public:
    StepHighlighter(const LessonPlayer& player, Workspace& workspace);

private:
    /// With `exactly`, other views are closed too. Otherwise the layout changes only if one of the step's is closed.
    void showViews(const StepState& stepState, bool exactly);
    void showCallouts(const StepState& stepState);
    void showControls(const StepState& stepState);
    void showPanel(const StepState& stepState);

    Workspace& m_workspace;
    QPointer<QWidget> m_callouts;
    QList<QPointer<QWidget>> m_controls;
    QPointer<Dock> m_opened; ///< A panel that the step opened, to be closed again afterwards.
};

} // namespace shadowlab
