#pragma once

#include "app/MainWindow.h"
#include "widgets/view/ViewOverlay.h"

#include <QTest>

namespace shadowlab::test {

/// Shows the main window and sends it key and pointer events. Each action returns when the views are up to date.
class WindowDriver {
public:
    WindowDriver();

    void press(const QKeySequence& keys);
    void pointAt(View view, QPointF at);
    void click(View view, QPointF at);
    void drag(View view, QPointF from, QPointF to);
    void drop(const QString& path);
    /// Clicks this button of the next message box.
    static void answerNextQuestion(int button);
    /// Enters `path` in the next file dialog, after selecting the first name filter that contains `filter`.
    static void answerNextFileDialog(const QString& path, const QString& filter = {});
    /// Triggers the menu item whose text starts with `title`.
    void triggerMenuItem(const QString& title);

    const SceneState& state() const { return window.document.state(); }
    const Frame& frame() const { return *window.session.frame(); }
    ViewCanvas& canvas(View view) const;
    ViewOverlay& overlay(View view) const { return *canvas(view).findChild<ViewOverlay*>(); }
    QPointF projectToView(View view, glm::vec3 world) const { return *canvas(view).imageLayout()->project(world); }
    /// The number of distinct colours in the view's framebuffer.
    /// Waits for antialiasing first, so that two images of one state are equal.
    QImage grabStillImage(View view);
    qsizetype countColors(View view) const;

    MainWindow window;

private:
    void send(View view, QEvent::Type type, QPointF at, Qt::MouseButtons held);
};

/// Runs a test with a display and a temporary configuration directory.
int runWindowTest(int argc, char** argv, const std::function<QObject*()>& makeTest);

/// A tetrahedron as an OBJ file.
QByteArray tetrahedron(double side);

} // namespace shadowlab::test
