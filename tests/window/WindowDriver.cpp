#include "tests/window/WindowDriver.h"

#include "app/Application.h"
#include "renderer/import/ModelImport.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QTemporaryDir>

namespace shadowlab::test {

WindowDriver::WindowDriver()
{
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window))
        qFatal("The window did not become active.");
    window.waitUntilIdle();
}

void WindowDriver::press(const QKeySequence& keys)
{
    QTest::keySequence(&window, keys);
    window.waitUntilIdle();
}

void WindowDriver::send(View view, QEvent::Type type, QPointF at, Qt::MouseButtons held)
{
    QMouseEvent event(type, at, overlay(view).mapToGlobal(at),
                      type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton, held, {});
    QCoreApplication::sendEvent(&overlay(view), &event);
    window.waitUntilIdle();
}

void WindowDriver::pointAt(View view, QPointF at)
{
    send(view, QEvent::MouseMove, at, {});
}

void WindowDriver::click(View view, QPointF at)
{
    drag(view, at, at);
}

void WindowDriver::drag(View view, QPointF from, QPointF to)
{
    send(view, QEvent::MouseButtonPress, from, Qt::LeftButton);
    for (const double fraction : {0.3, 0.6, 1.0})
        send(view, QEvent::MouseMove, from + (to - from) * fraction, Qt::LeftButton);
    send(view, QEvent::MouseButtonRelease, to, {});
}

void WindowDriver::drop(const QString& path)
{
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter(QPoint(50, 50), Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&window, &enter);
    QDropEvent release({50, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&window, &release);
    window.waitUntilIdle();
}

void WindowDriver::answerNextQuestion(int button)
{
    QTimer::singleShot(10, [button] {
        if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget()))
            box->button(QMessageBox::StandardButton(button))->click();
        else
            answerNextQuestion(button);
    });
}

void WindowDriver::answerNextFileDialog(const QString& path, const QString& filter)
{
    QTimer::singleShot(10, [=] {
        auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
        if (!dialog)
            return answerNextFileDialog(path, filter);
        dialog->selectNameFilter(dialog->nameFilters().filter(filter).first());
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
        static_cast<QDialog*>(dialog)->accept();
    });
}

void WindowDriver::triggerMenuItem(const QString& title)
{
    for (QAction* item : window.menuBar()->findChildren<QAction*>()) {
        if (item->iconText().startsWith(title)) {
            item->trigger();
            return window.waitUntilIdle();
        }
    }
    qFatal("No menu has the item %s.", qPrintable(title));
}

ViewCanvas& WindowDriver::canvas(View view) const
{
    return *window.findChild<ViewCanvas*>(getViewInfo(view).id + " canvas");
}

QImage WindowDriver::grabStillImage(View view)
{
    window.waitUntilComplete();
    return canvas(view).grabFramebuffer();
}

qsizetype WindowDriver::countColors(View view) const
{
    const QImage shown = canvas(view).grabFramebuffer();
    QSet<QRgb> colors;
    for (int y = 0; y < shown.height(); y += 2)
        for (int x = 0; x < shown.width(); x += 2)
            colors << shown.pixel(x, y);
    return colors.size();
}

int runWindowTest(int argc, char** argv, const std::function<QObject*()>& makeTest)
{
    for (const auto worker : {runImportWorker, runValidationWorker})
        if (const auto status = worker(argc, argv))
            return *status;
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        qputenv(variable, home.path().toUtf8());
    const auto application = makeApplication(ApplicationType::Window, argv);
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const std::unique_ptr<QObject> test(makeTest());
    return QTest::qExec(test.get(), argc, argv);
}

QByteArray tetrahedron(double side)
{
    return QString("v 0 0 0\nv %1 0 0\nv 0 %1 0\nv 0 0 %1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n").arg(side).toUtf8();
}

} // namespace shadowlab::test
