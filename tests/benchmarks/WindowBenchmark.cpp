// Measures latencies in the main window, and prints one "label|milliseconds" line for each.
// Usage: WindowBenchmark [FILE | --course | --start]

#include "app/Application.h"
#include "app/Options.h"
#include "lessons/LessonLoader.h"
#include "renderer/import/ModelImport.h"
#include "tests/window/WindowDriver.h"
#include "widgets/analysis/SweepPanel.h"

#include <QApplication>
#include <QSlider>
#include <QTemporaryDir>

#include <cstdio>
#include <ctime>
#include <thread>

using namespace shadowlab;
using namespace std::chrono_literals;

namespace {

using Times = std::vector<double>;

double measureMilliseconds(const std::function<void()>& work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return double(timer.nsecsElapsed()) / 1e6;
}

void print(const char* what, double milliseconds)
{
    std::printf("%s|%.0f\n", what, milliseconds);
    std::fflush(stdout);
}

void print(const QByteArray& what, Times times)
{
    std::ranges::sort(times);
    const auto at = [&](double fraction) { return times[std::size_t(fraction * double(times.size() - 1))]; };
    std::printf("%s: median, 95th percentile, worst|%.0f, %.0f, %.0f\n", what.constData(), at(0.5), at(0.95), at(1));
    std::fflush(stdout);
}

void waitUntil(const std::function<bool()>& done)
{
    QTimer heartbeat;
    heartbeat.start(20);
    while (!done())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

void waitFor(int milliseconds)
{
    waitUntil([deadline = QDeadlineTimer(milliseconds)] { return deadline.hasExpired(); });
}

/// The GUI thread's event latency while `work` runs.
Times measureEventLatency(const std::function<void()>& work)
{
    Times waits;
    QObject receiver;
    std::atomic<bool> finished = false;
    std::thread sender([&] {
        for (; !finished; std::this_thread::sleep_for(7ms)) {
            QElapsedTimer sent;
            sent.start();
            QMetaObject::invokeMethod(&receiver,
                                      [&waits, sent] { waits.push_back(double(sent.nsecsElapsed()) / 1e6); });
        }
    });
    work();
    waitFor(30);
    finished = true;
    sender.join();
    return waits;
}

Times timeEach(int count, const std::function<void()>& work)
{
    Times times(count);
    std::ranges::generate(times, [&] { return measureMilliseconds(work); });
    return times;
}

void timeAnimation(MainWindow& window, const QByteArray& technique)
{
    window.document.editWithoutUndo([&](SceneState& state) { state.technique = technique; });
    window.waitUntilIdle();
    window.animator.setPlaying(true);
    waitFor(3000);
    const int before = window.scheduler.frameCount();
    constexpr int duration = 4000;
    print("A key's wait while animating, " + technique, measureEventLatency([] { waitFor(duration); }));
    print("A frame while animating, " + technique, duration / double(window.scheduler.frameCount() - before));
    window.animator.setPlaying(false);
    window.waitUntilIdle();
}

void timeOrbiting(test::WindowDriver& driver, const QByteArray& technique)
{
    QWidget* view = &driver.overlay(View::Camera);
    QPoint at(5, 5);
    const auto move = [&] {
        at.rx() += 6;
        QTest::mouseMove(view, at);
        driver.window.waitUntilIdle();
    };
    QTest::mousePress(view, Qt::LeftButton, {}, at);
    // The first drag starts mesh simplification.
    for (const QDeadlineTimer deadline(4000); !deadline.hasExpired();)
        move();
    print("A frame while dragging, " + technique, timeEach(20, move));
    QTest::mouseRelease(view, Qt::LeftButton, {}, at);
    driver.window.document.resetView();
    driver.window.waitUntilIdle();
}

Times timeSliderMoves(test::WindowDriver& driver)
{
    QSlider* slider = driver.window.workspace.dock("settings")->findChildren<QSlider*>().at(1);
    int move = 0;
    return timeEach(40, [&] {
        slider->triggerAction(++move % 2 ? QSlider::SliderPageStepAdd : QSlider::SliderPageStepSub);
        driver.window.waitUntilIdle();
    });
}

/// Measures until the step's frame is presented.
double timeStep(test::WindowDriver& driver, Qt::Key key)
{
    bool painted = false;
    const QObject listener;
    QObject::connect(&driver.canvas(View::Camera), &QOpenGLWidget::frameSwapped, &listener,
                     [&] { painted = driver.frame().state == driver.state(); });
    return measureMilliseconds([&] {
        QTest::keySequence(&driver.window, key);
        waitUntil([&] { return painted; });
    });
}

/// Shows a whole frame and invalidates the frame cache.
void resetToWholeFrame(MainWindow& window)
{
    window.document.editWithoutUndo([](SceneState& state) {
        state.pass = {};
        state.scene.lights[0].turn(1);
    });
    window.waitUntilIdle();
    waitFor(500);
    window.waitUntilIdle();
}

Times timePassSteps(test::WindowDriver& driver, Qt::Key key)
{
    Times times(driver.frame().plan.passes.size() + (key == Qt::Key_Period));
    std::ranges::generate(times, [&] { return timeStep(driver, key); });
    return times;
}

void timeScene(test::WindowDriver& driver)
{
    MainWindow& window = driver.window;
    Times steps, stepsBack;
    for (const char* technique : {"raytrace", "volume", "map"}) {
        timeAnimation(window, technique);
        timeOrbiting(driver, technique);
        resetToWholeFrame(window);
        steps += timePassSteps(driver, Qt::Key_Period);
        stepsBack += timePassSteps(driver, Qt::Key_Comma);
        resetToWholeFrame(window);
    }
    print("Stepping a pass", steps);
    print("Stepping back", stepsBack);
    print("Moving a slider", timeSliderMoves(driver));

    waitFor(2000);
    const int frames = window.scheduler.frameCount();
    const std::clock_t start = std::clock();
    QEventLoop idle;
    QTimer::singleShot(3000, &idle, &QEventLoop::quit);
    idle.exec();
    print("Processor time in three idle seconds", 1000.0 * double(std::clock() - start) / CLOCKS_PER_SEC);
    print("Frames in three idle seconds", window.scheduler.frameCount() - frames);
}

void timeTools(test::WindowDriver& driver)
{
    const auto pressAndWait = [&](const char* key, const std::function<bool()>& done) {
        return measureMilliseconds([&] {
            driver.press({key});
            waitUntil(done);
        });
    };
    print("The probe", pressAndWait("P", [&] { return driver.frame().probe.has_value(); }));
    print("The cross-section", pressAndWait("N", [&] { return driver.frame().section.has_value(); }));
    driver.press({"N"});
    driver.press({"Esc"});
    print("A sweep", pressAndWait("V", [&] {
              const ParameterSweep& sweep = driver.window.findChild<SweepPanel*>()->sweep();
              return sweep.setting && !sweep.getNextValue();
          }));
    driver.press({"V"});
    print("The gallery", pressAndWait("Ctrl+M", [&] { return !driver.window.findChild<Gallery*>()->isDrawing(); }));
    driver.window.findChild<Gallery*>()->close();
}

/// Waits for the step's measurements, which finish while a student reads.
void waitForMeasurements(MainWindow& window)
{
    window.waitUntilIdle();
    waitFor(140);
    std::atomic<bool> measured = false;
    window.renderThread.post([&](Renderer&) { measured = true; });
    waitUntil([&] { return measured.load(); });
    window.waitUntilIdle();
}

Times timeLessonSteps(MainWindow& window)
{
    Times times;
    for (const Lesson& lesson : builtInLessons()) {
        for (std::size_t step = 0; step < lesson.steps.size(); ++step) {
            times.push_back(measureMilliseconds([&] {
                window.course.player.start(lesson, step);
                // Stop at the first frame, since penumbras are refined progressively.
                waitUntil([&] { return !window.scheduler.isBehind() || window.session.frame()->plan.needsRefinement; });
                QCoreApplication::sendPostedEvents();
            }));
            waitForMeasurements(window);
        }
    }
    return times;
}

/// The parent process times this, so that dynamic linking is included.
int exitAtFirstFrame(QTemporaryDir& home)
{
    MainWindow window;
    window.show();
    window.course.start(Options({}, {}, {"lesson", "step"}, {}));
    QObject::connect(window.workspace.dock("camera")->findChild<ViewCanvas*>(), &QOpenGLWidget::frameSwapped, [&] {
        if (window.session.frame())
            std::_Exit(home.remove() ? 0 : 1);
    });
    return QApplication::exec();
}

} // namespace

int main(int argc, char** argv)
{
    if (const auto status = runImportWorker(argc, argv))
        return *status;
    const QByteArray expected = argc > 1 ? argv[1] : "";
    const bool isCourse = expected == "--course";
    QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        qputenv(variable, home.path().toUtf8());
    // Start with an empty shader cache, as on a student's first run.
    if (isCourse)
        qputenv("MESA_SHADER_CACHE_DIR", home.path().toUtf8());
    const auto application = makeApplication(ApplicationType::Window, argv);

    if (expected == "--start")
        return exitAtFirstFrame(home);
    test::WindowDriver driver;
    MainWindow& window = driver.window;
    window.resize(1600, 900);
    window.waitUntilIdle();
    if (isCourse) {
        print("Changing a lesson's step", timeLessonSteps(window));
        return 0;
    }
    print("A key's wait while opening", measureEventLatency([&] {
              argc > 1 ? window.files.open(argv[1]) : window.files.openBuiltIn("teapot");
              window.waitUntilIdle();
          }));
    timeScene(driver);
    timeTools(driver);
    return 0;
}
