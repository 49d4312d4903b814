#include "app/Application.h"

#include "app/Options.h"
#include "renderer/core/Process.h"
#include "renderer/gl/DriverLock.h"

#include <QApplication>
#include <QIcon>
#include <QOpenGLWidget>
#include <QSurfaceFormat>
#include <QWindow>

#include <cstdlib>

namespace shadowlab {
namespace {

/// Whether Qt may call OpenGL while it delivers the event.
bool mayCallOpenGl(QObject& receiver, const QEvent& event)
{
    // It recreates a view's framebuffer when the view is shown, resized or reparented.
    if (qobject_cast<QOpenGLWidget*>(&receiver))
        return !event.isInputEvent();
    if (event.type() != QEvent::UpdateRequest && event.type() != QEvent::Expose)
        return false;
    const auto* widget = qobject_cast<QWidget*>(&receiver);
    const QWindow* window = widget ? widget->windowHandle() : qobject_cast<QWindow*>(&receiver);
    return window && window->surfaceType() != QSurface::RasterSurface;
}

/// The only code on the GUI thread that takes the driver lock.
class WindowApplication : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override
    {
        std::optional<DriverLock> lock;
        if (mayCallOpenGl(*receiver, *event))
            lock.emplace();
        return QApplication::notify(receiver, event);
    }
};

[[noreturn]] void exitWithoutDisplay()
{
    printMessage(QString("The window needs a display, and none could be opened (%1). Start it from a desktop or "
                         "under xvfb-run, or use a command that needs no display, such as \"shadowlab render\".")
                     .arg(describeDisplay()));
    std::_Exit(int(Exit::NoGraphics));
}

std::unique_ptr<QCoreApplication> makeWindowApplication(int& argc, char** argv)
{
    QSurfaceFormat format;
    // Without this, Qt asks some EGL drivers for OpenGL ES.
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
    // This lets the views read the renderer's textures, and keep their contexts when their docks float.
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);

    // Qt aborts if it cannot open a display.
    const QtMessageHandler before =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString&) {
            if (type == QtFatalMsg)
                exitWithoutDisplay();
        });
    auto application = std::make_unique<WindowApplication>(argc, argv);
    qInstallMessageHandler(before);
    if (QGuiApplication::platformName() == "offscreen" || QGuiApplication::platformName() == "minimal")
        exitWithoutDisplay();
    QGuiApplication::setWindowIcon(QIcon(":/resources/desktop/shadowlab.svg"));
    QGuiApplication::setDesktopFileName("shadowlab");
    return application;
}

} // namespace

std::unique_ptr<QCoreApplication> makeApplication(ApplicationType applicationType, char** argv)
{
    // Qt keeps a reference to argc. Passing only argv[0] stops Qt from parsing our options.
    static int argumentCount = 1;
    QCoreApplication::setApplicationName("ShadowLab");
    QCoreApplication::setOrganizationName("ShadowLab");
    if (applicationType == ApplicationType::Core)
        return std::make_unique<QCoreApplication>(argumentCount, argv);
    if (applicationType == ApplicationType::Window)
        return makeWindowApplication(argumentCount, argv);

    // The offscreen platform provides fonts without a display. Its desktop-related warnings are irrelevant here.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_LOGGING_RULES", "default.warning=false");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    return std::make_unique<QGuiApplication>(argumentCount, argv);
}

} // namespace shadowlab
