#pragma once

#include "widgets/course/PointerLayer.h"
#include "widgets/course/TaskEvaluator.h"
#include "widgets/docks/Workspace.h"

#include <QPointer>

class QKeyEvent;

namespace shadowlab {

class PresenterView;
class Stage;

/// Lecture mode. It replaces the main window with the stage, puts the presenter view on a second screen if there is
/// one, and handles a clicker's keys.
class PresentationMode : public QObject {
    Q_OBJECT

public:
    struct Services {
        QMainWindow& window;
        Workspace& workspace;
        Session& session;
        RenderThread& renderThread;
        LessonPlayer& player;
        const TaskEvaluator& taskEvaluator;
    };
    explicit PresentationMode(const Services& services);
    ~PresentationMode() override;

    bool isPresenting() const { return m_isPresenting; }
    void setPresenting(bool presenting);
    /// Makes the stage a window of this size, instead of filling a screen.
    void setStageSize(QSize size) { m_stageSize = size; }
    /// Null until the first presentation.
    Stage* stage() const { return m_stage.get(); }
    /// The actions that the presenter view shows as buttons.
    void setPresenterButtons(const QList<QAction*>& actions) { m_presenterButtons = actions; }

    /// As the player's, but these first end a blank screen, and next() first scrolls a long caption.
    void next();
    void previous();

    /// None of these has an effect unless the stage is shown.
    bool isBlank() const;
    void setBlank(bool isBlank);
    PointerTool tool() const;
    void setTool(PointerTool tool);
    void clearStrokes();
    /// Exchanges the screens of the stage and the presenter view. With one screen, it shows or hides the latter.
    void swapScreens();

    bool isLight() const { return m_isLight; }
    void setLight(bool light);

signals:
    void changed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void createStage();
    void startPresenting();
    void stopPresenting();
    void assignScreens();
    PresenterView& getPresenterView();
    std::vector<View> listOpenViews() const;
    void followOpenViews();
    /// Null if the key has no special meaning in the current state.
    std::function<void()> findKeyAction(int key);
    bool handleKey(QKeyEvent& event);

    Services m_services;
    std::unique_ptr<Stage> m_stage;
    std::unique_ptr<PresenterView> m_presenterView;
    QList<QAction*> m_presenterButtons;
    std::optional<QSize> m_stageSize;
    QPointer<QScreen> m_windowScreen;
    QByteArray m_windowGeometry;
    QList<QPointer<QWidget>> m_hiddenWindows; ///< The main window's floating docks.
    std::vector<View> m_viewsAtStep;          ///< Those open in the main window when the step was applied.
    SingleShotTimer m_followViewsTimer{0, [this] { followOpenViews(); }};
    bool m_isPresenting = false, m_isSwapped = false, m_isLight = false;
};

} // namespace shadowlab
