#pragma once

#include "app/AnalysisUi.h"
#include "app/CourseUi.h"
#include "app/DocumentWindow.h"
#include "app/MistakesUi.h"
#include "app/ShaderEditorUi.h"
#include "app/ThemeUi.h"
#include "widgets/panels/PassThumbnailer.h"

namespace shadowlab {

/// Creates the docks and the menus.
class MainWindow : public DocumentWindow {
    Q_OBJECT

public:
    /// Throws GraphicsUnavailable.
    MainWindow();
    ~MainWindow() override;

    /// Loads the saved layout, theme and progress, saves them on exit, and enables the recovery prompt.
    void enablePreferences();
    /// Runs the event loop until nothing is loading, and every view shows the current state.
    void waitUntilIdle(const Progress& progress = {});
    /// Also waits for ray tracing, the lesson's measurements and the passes' thumbnails.
    void waitUntilComplete(const Progress& progress = {});

    AnalysisUi analysis{*this};
    MistakesUi mistakes{*this};
    CourseUi course{*this};
    ShaderEditorUi shaderEditor{*this};
    ThemeUi theme{*this, course.presentation};
    PassThumbnailer passThumbnailer{session, renderThread, scheduler, animator};

protected:
    bool focusNextPrevChild(bool next) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addDocks(QMenu* addMenu);
    void addMenus(QMenu* addMenu);
    void updateTitle();
    bool isLoadingOrDrawing();

    bool m_savesPreferences = false;
};

} // namespace shadowlab
