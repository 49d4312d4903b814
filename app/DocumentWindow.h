#pragma once

#include "widgets/analysis/Exporter.h"
#include "widgets/core/Animator.h"
#include "widgets/docks/FocusNavigator.h"
#include "widgets/docks/NotificationBar.h"
#include "widgets/files/Autosave.h"
#include "widgets/files/FileController.h"
#include "widgets/files/ModelWatcher.h"

namespace shadowlab {

/// The services that every feature of the window uses. MainWindow adds the features.
class DocumentWindow : public QMainWindow {
public:
    Session session;
    Document& document = session.document;
    RenderThread renderThread{session.rayTracer};
    FrameScheduler scheduler{session, renderThread};
    Animator animator{session, scheduler};
    Workspace workspace{*this};
    FocusNavigator focusNavigator{workspace};
    Exporter exporter{session, renderThread, *this};
    FileController files{session, *this};
    ModelWatcher modelWatcher{document};
    Autosave autosave{document};
    NotificationBar* notificationBar = new NotificationBar(document, *this);
};

} // namespace shadowlab
