#pragma once

#include "app/MainWindow.h"
#include "renderer/io/Assets.h"
#include "tests/monkey/TestSandbox.h"
#include "tests/support/Scenes.h"

#include <QPointer>
#include <QWindow>

namespace shadowlab::test {

/// Performs random actions on the main window, and logs each one first. It discovers menu items and controls at run
/// time, so new ones are covered automatically.
class Monkey {
public:
    explicit Monkey(unsigned seed);

    /// Performs one action, and sometimes waits for its frame.
    void performAction();
    /// Stops all animation, and waits until the views are up to date.
    void stopAndWait();
    /// The non-fatal errors found so far.
    const QStringList& errors() const { return m_errors; }
    MainWindow& window() { return *m_window; }

private:
    void pressKey();
    void chooseMenuItem();
    void operateControl();
    void usePointer();
    void scrollWheel();
    void changeSomeSetting();
    void moveDock();
    void resizeWindow();
    void dropFile();
    void editShader();
    void pause();
    void stepThroughPasses();
    void closeDuringLoad();

    void openWindow();
    void releaseButton();
    void limitCost();
    void waitForFrame();
    void answerDialog();
    void checkInvariants();

    SeededRandom m_random;
    SeededRandom m_dialogRandom; ///< A separate generator, so that the timing of dialogs does not change the sequence
                                 ///< of actions.
    TestSandbox m_sandbox;
    QStringList m_errors;
    Assets m_assets;
    SceneState m_checkedState;
    int m_responseCount = 0; ///< Frames plus render errors.
    QPointer<QWindow> m_pressedWindow;
    Qt::MouseButton m_pressedButton = Qt::NoButton;
    QPoint m_pointer;
    QTimer m_dialogTimer;
    std::unique_ptr<MainWindow> m_window;
};

} // namespace shadowlab::test
