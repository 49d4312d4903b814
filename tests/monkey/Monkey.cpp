#include "tests/monkey/Monkey.h"

#include "renderer/io/SceneReader.h"
#include "renderer/io/SceneWriter.h"
#include "renderer/techniques/shadow_map/ShadowMapSettings.h"
#include "tests/monkey/Controls.h"
#include "widgets/core/Actions.h"
#include "widgets/view/ViewCanvas.h"
#include "widgets/view/ViewOverlay.h"

#include <QAbstractButton>
#include <QApplication>
#include <QColorDialog>
#include <QFileDialog>
#include <QJsonDocument>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QOpenGLFunctions>
#include <QPlainTextEdit>
#include <QSignalSpy>
#include <QTest>

namespace shadowlab::test {
namespace {

/// A software driver's cost is proportional to the pixel count.
constexpr QSize smallestWindow(300, 200), largestWindow(720, 480);
constexpr int largestMap = 1024;

SettingValue chooseRandomValue(SeededRandom& random, const SettingInfo& setting)
{
    if (std::holds_alternative<bool>(setting.initial))
        return oneIn(random, 2);
    if (std::holds_alternative<QString>(setting.initial))
        return chooseRandom(random, setting.choices);
    const double fraction = std::pow(std::clamp(random.between(-0.2f, 1.2f), 0.f, 1.f), 3);
    const double number = std::lerp(setting.minimum, setting.maximum, fraction);
    return std::holds_alternative<int>(setting.initial) ? SettingValue(int(number)) : SettingValue(number);
}

QList<ViewCanvas*> listVisibleViews(const QWidget& window)
{
    QList<ViewCanvas*> views = window.findChildren<ViewCanvas*>();
    views.removeIf([](const ViewCanvas* view) { return !view->isVisible(); });
    return views;
}

/// Runs the event loop until `condition` holds. Qt Test's watchdog ends a wait that hangs.
void waitUntil(const std::function<bool()>& condition)
{
    while (!QTest::qWaitFor(condition)) {
    }
}

} // namespace

Monkey::Monkey(unsigned seed) : m_random(seed), m_dialogRandom(~seed)
{
    QObject::connect(&m_dialogTimer, &QTimer::timeout, [this] {
        // A timer is not re-entrant, and a response may open another dialog.
        QTimer::singleShot(0, &m_dialogTimer, [this] { answerDialog(); });
    });
    m_dialogTimer.start(40);
    openWindow();
}

void Monkey::openWindow()
{
    m_window.reset();
    m_window = std::make_unique<MainWindow>();
    QObject::connect(&m_window->session.latestFrame, &LatestFrame::changed, [this] { ++m_responseCount; });
    QObject::connect(&m_window->document, &Document::notified, [this](const Notification& notification) {
        logAction("  notification: " + notification.text);
        m_responseCount += notification.kind == Notification::Kind::Error;
        // At this map size, the message can only come from an earlier OpenGL error.
        if (notification.text.contains("driver cannot") &&
            m_window->document.state().settings[setting::mapSize] <= largestMap)
            m_errors << notification.text;
    });
    m_window->enablePreferences();
    m_window->resize(largestWindow);
    m_window->show();
}

void Monkey::performAction()
{
    using Action = void (Monkey::*)();
    static const std::vector<Action> weightedActions = [] {
        std::vector<Action> actions;
        for (const auto& [action, count] : {std::pair(&Monkey::pressKey, 44),
                                            {&Monkey::chooseMenuItem, 40},
                                            {&Monkey::operateControl, 36},
                                            {&Monkey::usePointer, 36},
                                            {&Monkey::scrollWheel, 6},
                                            {&Monkey::changeSomeSetting, 12},
                                            {&Monkey::moveDock, 8},
                                            {&Monkey::resizeWindow, 4},
                                            {&Monkey::dropFile, 6},
                                            {&Monkey::editShader, 4},
                                            {&Monkey::pause, 3},
                                            {&Monkey::stepThroughPasses, 4},
                                            {&Monkey::closeDuringLoad, 1}})
            actions.insert(actions.end(), count, action);
        return actions;
    }();
    (this->*chooseRandom(m_random, weightedActions))();
    if (!m_window->isVisible()) {
        releaseButton();
        openWindow();
    }
    limitCost();
    // Half of the actions do not wait for the frame.
    if (oneIn(m_random, 2))
        waitForFrame();
    QTest::qWait(0);
    waitUntil([] { return !QApplication::activeModalWidget() && !QApplication::activePopupWidget(); });
    checkInvariants();
}

void Monkey::pressKey()
{
    const QKeySequence keys(chooseRandom(
        m_random, std::array{".",  ".",   ".",      ",",      "PgDown", "PgDown", "PgDown", "PgUp", "1",   "2",
                             "3",  "4",   "5",      "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "P",      "Esc",  "Tab", "Left",
                             "Up", "Del", "Ctrl+D", "M",      "Return", "Space",  "H",      "A"}));
    logAction("presses " + keys.toString());
    // Shortcuts need an active window, and Xvfb has no window manager to reactivate it after a dialog.
    if (!QApplication::activeWindow()) {
        m_window->activateWindow();
        if (!QTest::qWaitFor([] { return QApplication::activeWindow() != nullptr; }))
            return;
    }
    if (const QWidget* active = QApplication::activeWindow())
        QTest::keySequence(active->windowHandle(), keys);
}

void Monkey::chooseMenuItem()
{
    QAction* item = chooseRandom(m_random, listMenuItems(*m_window->menuBar()));
    logAction("chooses " + item->text());
    item->trigger();
}

void Monkey::operateControl()
{
    if (const QWidgetList controls = listControls(*m_window); !controls.isEmpty())
        operate(m_random, *chooseRandom(m_random, controls));
}

/// Press, move and release are separate actions, so that other actions can occur during a drag.
void Monkey::usePointer()
{
    if (m_pressedWindow) {
        m_pointer += QPoint(m_random.below(161) - 80, m_random.below(121) - 60);
        logAction(QString("drags to %1,%2").arg(m_pointer.x()).arg(m_pointer.y()));
        QTest::mouseMove(m_pressedWindow, m_pointer);
        if (oneIn(m_random, 2))
            releaseButton();
        return;
    }
    const QList<ViewCanvas*> views = listVisibleViews(*m_window);
    const QWidget* target = m_window.get();
    if (!views.isEmpty() && !oneIn(m_random, 4))
        target = chooseRandom(m_random, views);
    m_pointer = target->mapTo(target->window(), chooseRandomPoint(m_random, *target));
    m_pressedButton =
        chooseRandom(m_random, std::array{Qt::LeftButton, Qt::LeftButton, Qt::LeftButton, Qt::RightButton});
    m_pressedWindow = target->window()->windowHandle();
    logAction(QString("presses button %1 at %2,%3 on \"%4\"")
                  .arg(int(m_pressedButton))
                  .arg(m_pointer.x())
                  .arg(m_pointer.y())
                  .arg(target->objectName()));
    QTest::mouseMove(m_pressedWindow, m_pointer);
    waitUntil([this] { return std::ranges::none_of(m_window->findChildren<ViewOverlay*>(), &ViewOverlay::isPicking); });
    if (m_pressedWindow)
        QTest::mousePress(m_pressedWindow, m_pressedButton, oneIn(m_random, 5) ? Qt::ShiftModifier : Qt::NoModifier,
                          m_pointer);
    if (oneIn(m_random, 2))
        releaseButton();
}

void Monkey::releaseButton()
{
    if (QWindow* pressedWindow = std::exchange(m_pressedWindow, nullptr)) {
        logAction("  releases the button");
        QTest::mouseRelease(pressedWindow, m_pressedButton, {}, m_pointer);
    }
    // A dock that was hidden while its title bar was pressed misses the release, and Qt then leaks its drag state.
    QMouseEvent release(QEvent::MouseButtonRelease, QPoint(), QPoint(), Qt::LeftButton, {}, {});
    for (Dock* dock : m_window->findChildren<Dock*>())
        QCoreApplication::sendEvent(dock, &release);
}

void Monkey::scrollWheel()
{
    const QList<ViewCanvas*> views = listVisibleViews(*m_window);
    if (views.isEmpty())
        return;
    const ViewCanvas* view = chooseRandom(m_random, views);
    const QPoint at = chooseRandomPoint(m_random, *view);
    const int notchCount = m_random.below(41) - 20;
    logAction(QString("scrolls by %1 on \"%2\"").arg(notchCount).arg(view->objectName()));
    QWheelEvent event(at, view->mapToGlobal(at), {}, {0, 120 * notchCount}, {}, {}, Qt::NoScrollPhase, false);
    if (QWidget* under = view->childAt(at))
        QCoreApplication::sendEvent(under, &event);
}

void Monkey::changeSomeSetting()
{
    const SettingInfo& setting = *chooseRandom(m_random, getAllSettings());
    const SettingValue value = chooseRandomValue(m_random, setting);
    logAction("sets " + setting.key + '=' + toText(value));
    changeSetting(m_window->document, setting, value);
}

void Monkey::moveDock()
{
    QList<Dock*> docks = m_window->findChildren<Dock*>();
    // Qt changes the order of a window's children when it raises one.
    std::ranges::sort(docks, {}, [](const Dock* dock) { return dock->objectName(); });
    Dock *dock = chooseRandom(m_random, docks), *other = chooseRandom(m_random, docks);
    logAction("moves the dock " + dock->objectName());
    releaseButton();
    if (!dock->isVisible())
        m_window->workspace.reveal(dock->objectName());
    else if (oneIn(m_random, 2) || dock->isFloating())
        dock->setFloating(!dock->isFloating());
    else if (other != dock && other->isVisible() && !other->isFloating())
        m_window->tabifyDockWidget(other, dock);
    else
        m_window->addDockWidget(Qt::DockWidgetArea(1 << m_random.below(4)), dock);
}

void Monkey::resizeWindow()
{
    const QSize spare = largestWindow - smallestWindow;
    const QSize size = smallestWindow + QSize{m_random.below(spare.width()), m_random.below(spare.height())};
    logAction(QString("resizes to %1x%2").arg(size.width()).arg(size.height()));
    m_window->resize(size);
}

void Monkey::dropFile()
{
    const QString name = chooseRandom(m_random, m_sandbox.files());
    logAction("drops " + name);
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(m_sandbox.pathOf(name))});
    QDragEnterEvent enter(QPoint(50, 50), Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(m_window.get(), &enter);
    QDropEvent drop({50, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(m_window.get(), &drop);
    if (oneIn(m_dialogRandom, 2))
        waitUntil([this] { return !m_window->files.job().isRunning(); });
    if (oneIn(m_random, 3))
        m_sandbox.rewriteModel(m_random.between(0.5f, 3));
}

void Monkey::editShader()
{
    m_window->workspace.reveal("workbench");
    QTest::qWait(0);
    auto* editor = m_window->findChild<QPlainTextEdit*>("editor");
    const QString text =
        chooseRandom(m_random, std::array{"// A note.\n", "// A note.\n", "\n", "1.0", "}", "#include \"x\"\n"});
    logAction("types in the shader: " + text.trimmed());
    QTextCursor cursor(editor->document());
    cursor.setPosition(m_random.below(editor->document()->characterCount()));
    cursor.movePosition(QTextCursor::EndOfBlock);
    cursor.insertText(text);
    if (oneIn(m_random, 2))
        waitUntil([this] { return !m_window->shaderEditor.editSession.isValidating(); });
}

/// The idle time is the input here, and waits for nothing: it exceeds every debounce interval of the window.
void Monkey::pause()
{
    logAction("pauses");
    QTest::qWait(600);
}

void Monkey::stepThroughPasses()
{
    logAction("steps through the passes");
    for (int step = 0; step < 4; ++step) {
        stepBy(m_window->session, oneIn(m_random, 4) ? -1 : 1);
        waitForFrame();
    }
}

void Monkey::closeDuringLoad()
{
    logAction("closes the window during a load");
    releaseButton();
    m_window->files.open(m_sandbox.pathOf("scene.json"));
    const Job& job = m_window->files.job();
    const QSignalSpy progressReports(&job, &Job::progressed);
    waitUntil(
        [&, reportCount = m_random.below(4)] { return !job.isRunning() || progressReports.size() >= reportCount; });
    m_window->close();
}

/// Large maps and grading are slow, and have their own tests.
void Monkey::limitCost()
{
    if (m_window->document.state().settings[setting::mapSize] > largestMap)
        changeSetting(m_window->document, setting::mapSize, largestMap / 4);
    if (oneIn(m_random, 4)) {
        m_window->animator.setPlaying(false);
        m_window->analysis.passPlayback.setPlaying(false);
    }
    if (oneIn(m_dialogRandom, 3))
        m_window->shaderEditor.editSession.job().cancel();
}

void Monkey::waitForFrame()
{
    // During an animation the scheduler is always behind, so wait for one frame only.
    for (const int before = m_responseCount; m_window->scheduler.isBehind() && m_responseCount == before;)
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

void Monkey::stopAndWait()
{
    releaseButton();
    m_window->animator.setPlaying(false);
    m_window->analysis.passPlayback.setPlaying(false);
    m_window->waitUntilIdle();
    checkInvariants();
}

void Monkey::answerDialog()
{
    if (QWidget* popup = QApplication::activePopupWidget()) {
        popup->close();
        return;
    }
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    auto* files = qobject_cast<QFileDialog*>(dialog);
    if (auto* box = qobject_cast<QMessageBox*>(dialog)) {
        QAbstractButton* button = chooseRandom(m_dialogRandom, box->buttons());
        logAction("  answers " + button->text());
        button->click();
    } else if (files && !oneIn(m_dialogRandom, 3)) {
        const QString name = files->acceptMode() == QFileDialog::AcceptSave
                                 ? QString("saved-%1").arg(m_dialogRandom.below(3))
                                 : chooseRandom(m_dialogRandom, m_sandbox.files());
        logAction("  picks " + name);
        files->findChild<QLineEdit*>("fileNameEdit")->setText(m_sandbox.pathOf(name));
        dialog->accept();
    } else if (auto* colors = qobject_cast<QColorDialog*>(dialog)) {
        colors->setCurrentColor(QColor::fromHsv(m_dialogRandom.below(360), 200, m_dialogRandom.below(256)));
        dialog->accept();
    } else if (dialog) {
        dialog->reject();
    }
}

/// Checks the views' contexts. The render thread asserts on its own OpenGL errors.
void Monkey::checkInvariants()
{
    for (ViewCanvas* view : listVisibleViews(*m_window)) {
        if (!view->isValid())
            continue;
        view->makeCurrent();
        if (const GLenum error = view->context()->functions()->glGetError())
            m_errors << QString("OpenGL error %1 in %2").arg(error, 0, 16).arg(view->objectName());
        view->doneCurrent();
    }

    // Every reachable state must survive saving and reloading.
    const SceneState& state = m_window->document.state();
    if (std::exchange(m_checkedState, state) == state)
        return;
    const QString directory = m_sandbox.pathOf({}), saved = QJsonDocument(toJson(state, directory)).toJson();
    try {
        parseScene(saved, directory, m_assets);
    } catch (const InputError& error) {
        m_errors << "The saved scene does not load. " + error.message();
    }
}

} // namespace shadowlab::test
