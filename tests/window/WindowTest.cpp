#include "lessons/LessonLoader.h"
#include "renderer/gl/DriverLock.h"
#include "renderer/io/Files.h"
#include "renderer/techniques/Techniques.h"
#include "tests/window/WindowDriver.h"
#include "widgets/core/Actions.h"
#include "widgets/panels/PassStrip.h"
#include "widgets/view/Gizmos.h"
#include "widgets/view/ViewPane.h"

#include <QLabel>
#include <QMenuBar>
#include <QPushButton>
#include <QSemaphore>
#include <QTemporaryDir>

using namespace shadowlab;
using test::WindowDriver;

namespace {

constexpr std::array fiveViews{View::Camera, View::Light, View::Depth, View::Range, View::Stencil};

std::pair<float, float> findValueRange(const Frame& frame, View view)
{
    const auto [min, max] = std::ranges::minmax(frame.findViewImage(view)->values.cells);
    return {min, max};
}

struct EventCounter : QObject {
    explicit EventCounter(QEvent::Type counted) : type(counted) {}

    bool eventFilter(QObject*, QEvent* event) override
    {
        count += event->type() == type;
        lockedCount += event->type() == type && DriverLock::isHeldByCurrentThread();
        return false;
    }

    QEvent::Type type;
    int count = 0, lockedCount = 0;
};

} // namespace

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void startsWithFiveLiveViews()
    {
        WindowDriver driver;
        QCOMPARE(driver.window.size(), QSize(1280, 720));
        QCOMPARE(driver.window.course.player.lesson().id, "shadow-mapping");
        for (const char* technique : {"1", "2", "3", "4", "5"}) {
            driver.press({technique});
            QCOMPARE(driver.frame().images.size(), 5U);
            for (const View view : fiveViews) {
                QVERIFY2(driver.countColors(view) > 20, qPrintable(technique + getViewInfo(view).id));
                QVERIFY(driver.canvas(view).height() > 120 && driver.canvas(view).image()->legend != Legend());
            }
        }
    }

    void composesWindowOncePerFrame()
    {
        WindowDriver driver;
        for (const char* technique : {"2", "4"}) {
            driver.press({technique});
            driver.window.waitUntilComplete();
            EventCounter compositions(QEvent::UpdateRequest);
            driver.window.installEventFilter(&compositions);
            for (int frame = 0; frame < 10; ++frame) {
                driver.window.document.editWithoutUndo([](SceneState& state) { state.scene.lights[0].turn(1); });
                driver.window.waitUntilIdle();
            }
            // A timer of the window may add one or two.
            QVERIFY2(compositions.count >= 10 && compositions.count < 15, QByteArray::number(compositions.count));
        }
    }

    void compositionHoldsDriverLock()
    {
        WindowDriver driver;
        if (!driver.window.renderThread.driver().software)
            QSKIP("A graphics card needs no driver lock.");
        EventCounter compositions(QEvent::UpdateRequest);
        driver.window.installEventFilter(&compositions);
        driver.window.menuBar()->update();
        QTRY_VERIFY(compositions.count > 0);
        QCOMPARE(compositions.lockedCount, compositions.count);
        QVERIFY(!DriverLock::isHeldByCurrentThread());
    }

    void resizePreservesDockRatios()
    {
        MainWindow window;
        const auto resize = [&](QSize size) {
            window.resize(size);
            window.show();
            QVERIFY(QTest::qWaitForWindowExposed(&window));
            window.waitUntilIdle();
        };
        const Dock *camera = window.workspace.dock("camera"), *depth = window.workspace.dock("depth"),
                   *lesson = window.workspace.dock("lesson"), *passes = window.workspace.dock("passes");
        const auto hasViewRatios = [&] {
            return std::abs(camera->width() - 0.58 * passes->width()) < 8 &&
                   std::abs(depth->width() - 0.21 * passes->width()) < 8 &&
                   std::abs(depth->height() - 0.5 * camera->height()) < 8;
        };
        for (const QSize size : {QSize(1920, 1080), QSize(1280, 720), QSize(1600, 900)}) {
            resize(size);
            QVERIFY(hasViewRatios());
            // The views take most of what a larger window adds.
            QVERIFY(lesson->width() >= 320 && lesson->width() < 420 && lesson->height() > size.height() / 2);
            QVERIFY(passes->height() >= 200 && passes->height() < 265);
        }

        const QPoint splitter(passes->geometry().center().x(), passes->y() - 2), higher(splitter.x(), 498);
        QTest::mousePress(&window, Qt::LeftButton, {}, splitter);
        QTest::mouseMove(&window, higher);
        QTRY_VERIFY(std::abs(passes->height() - 400) < 8);
        QTest::mouseRelease(&window, Qt::LeftButton, {}, higher);
        // Dragging a border sends many small resizes, whose rounding errors must not accumulate.
        for (int shrunk = 1; shrunk <= 60; ++shrunk)
            window.resize(1600 - shrunk, 900 - shrunk);
        resize({1600, 900});
        QVERIFY(std::abs(passes->height() - 400) < 8 && hasViewRatios());
    }

    void offersToRestoreClosedDocks()
    {
        WindowDriver driver;
        auto* button = driver.window.findChild<QPushButton*>("restore layout");
        QVERIFY(!button->isVisible());
        for (Dock* dock : driver.window.findChildren<Dock*>())
            if (dock->isVisible())
                dock->close();
        QTRY_VERIFY(button->isVisible() && button->visibleRegion() == button->rect());
        button->click();
        driver.window.waitUntilIdle();
        QCOMPARE(driver.frame().images.size(), 5U);
        QVERIFY(!button->isVisible() && driver.canvas(View::Camera).height() > 350);
    }

    void areaLightGizmoHasItsProjectedRadius()
    {
        WindowDriver driver;
        driver.window.files.openBuiltIn("lamp");
        driver.window.waitUntilIdle();
        Scene scene = driver.state().scene;
        scene.lights[0].radius = 0.5f;
        const ViewCanvas& canvas = driver.canvas(View::Camera);
        const glm::vec3 forward = glm::normalize(scene.camera.target - scene.camera.position);
        const double depth = glm::dot(scene.lights[0].position - scene.camera.position, forward);
        const double expected = 0.5 / depth / std::tan(glm::radians(scene.camera.fov) / 2) * canvas.height() / 2;
        QCOMPARE_LT(std::abs(listGizmos(*canvas.image(), *canvas.imageLayout(), scene)[0].diskRadius - expected), 0.5);
    }

    void showsCameraViewFirst()
    {
        for (const char* technique : {"map", "volume"}) {
            MainWindow window;
            window.document.editWithoutUndo([&](SceneState& state) { state.technique = technique; });
            std::vector<std::shared_ptr<const Frame>> frames;
            connect(&window.session.latestFrame, &LatestFrame::changed, this,
                    [&] { frames.push_back(window.session.frame()); });
            window.show();
            window.waitUntilIdle();
            QCOMPARE_GE(frames.size(), 2U);
            QCOMPARE(frames[0]->images.size(), 1U);
            QVERIFY(frames[0]->findViewImage(View::Camera));
            QCOMPARE(frames[1]->images.size(), 5U);
            QVERIFY(frames[1]->reused.empty() && std::ranges::none_of(frames[1]->plan.passes, &Pass::fromCache));
        }
    }

    void stepsThroughPassesByKeyAndClick()
    {
        WindowDriver driver;
        driver.press({"."});
        QCOMPARE(findValueRange(driver.frame(), View::Depth), std::pair(1.f, 1.f));
        driver.press({"."});
        QVERIFY(findValueRange(driver.frame(), View::Depth).first < 0.5f);
        driver.press({"."});
        QVERIFY(driver.frame().reused.contains("depth-map"));

        driver.window.files.openBuiltIn("cube");
        driver.window.waitUntilIdle();
        auto* list = driver.window.workspace.dock("passes")->findChild<PassStrip*>();
        const QListWidgetItem* front = list->findItems("Front faces", Qt::MatchContains).first();
        list->scrollToItem(front);
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(front).center());
        driver.window.waitUntilIdle();
        const auto ones = [&] {
            return std::ranges::count(driver.frame().findViewImage(View::Stencil)->values.cells, 1.f);
        };
        const auto entered = ones();
        driver.press({"."});
        QVERIFY(ones() > 0 && ones() < entered);
        driver.press(Qt::Key_Comma);
        driver.press(Qt::Key_Comma);
        QCOMPARE(findValueRange(driver.frame(), View::Stencil), std::pair(0.f, 0.f));
    }

    void pageDownVisitsEveryStep()
    {
        WindowDriver driver;
        LessonPlayer& player = driver.window.course.player;
        for (const char* id : {"shadow-mapping", "shadow-volumes"}) {
            player.start(findLesson(id));
            std::set<std::size_t> seen;
            for (int presses = 0; presses < 60 && player.lesson().id == id; ++presses) {
                driver.window.waitUntilIdle();
                seen.insert(player.step());
                for (const ViewImage& image : driver.frame().images)
                    // A buffer that no pass has drawn is blank, and its status says so.
                    QVERIFY2(driver.countColors(image.view) > 2 || !image.status.isEmpty(),
                             qPrintable(player.lesson().steps[player.step()].title));
                if (const QString* pass = std::get_if<QString>(&driver.state().pass))
                    QVERIFY2(driver.frame().steps, qPrintable(*pass));
                driver.press({"PgDown"});
            }
            QCOMPARE(seen.size(), findLesson(id).steps.size());
        }
    }

    void opensDroppedModelAndRejectsCorruptOne()
    {
        const QTemporaryDir directory;
        writeFile(directory.filePath("tiny.obj"), test::tetrahedron(1e-4));
        writeFile(directory.filePath("broken.glb"), "glTF");
        WindowDriver driver;
        driver.drop(directory.filePath("tiny.obj"));
        QCOMPARE(driver.state().scene.objects[1].mesh().triangleCount(), 4U);
        QCOMPARE(findValueRange(driver.frame(), View::Stencil).second, 1.f);

        const SceneState before = driver.state();
        driver.drop(directory.filePath("broken.glb"));
        QVERIFY(driver.window.notificationBar->text().contains("broken.glb"));
        QVERIFY(driver.state() == before);
    }

    void viewUpdatesWhenFloatingAndDocked()
    {
        WindowDriver driver;
        Dock* dock = driver.window.workspace.dock("depth");
        for (const bool floating : {true, false}) {
            dock->setFloating(floating);
            QVERIFY(QTest::qWaitForWindowExposed(dock->window()));
            const QImage before = driver.canvas(View::Depth).grabFramebuffer();
            driver.window.document.advanceAnimation(1);
            driver.window.waitUntilIdle();
            QVERIFY(driver.countColors(View::Depth) > 20);
            QVERIFY(driver.canvas(View::Depth).grabFramebuffer() != before);
        }
    }

    void skipsHiddenViewsAndSavesLayout()
    {
        {
            WindowDriver driver;
            driver.window.enablePreferences();
            driver.window.workspace.toggleMaximised(driver.window.workspace.dock("range"));
            driver.window.waitUntilIdle();
            QCOMPARE(driver.frame().images.size(), 1U);
            driver.press({"F"});
            driver.window.workspace.dock("stencil")->close();
            driver.window.waitUntilIdle();
            QCOMPARE(driver.frame().images.size(), 4U);
            driver.window.close();
        }
        WindowDriver driver;
        driver.window.enablePreferences();
        driver.window.waitUntilIdle();
        QVERIFY(!driver.frame().findViewImage(View::Stencil));
        driver.press({"Ctrl+0"});
        QCOMPARE(driver.frame().images.size(), 5U);
    }

    void rendersOnlyWhileAnimating()
    {
        WindowDriver driver;
        driver.window.waitUntilComplete();
        driver.window.waitUntilComplete();
        QVERIFY(driver.frame().isAntialiased);
        const int frames = driver.window.scheduler.frameCount();
        QVERIFY(!QTest::qWaitFor([&] { return driver.window.scheduler.frameCount() != frames; }, 300));

        const SceneState start = driver.state();
        QTest::keyClick(&driver.window, Qt::Key_Space);
        QTRY_VERIFY(driver.window.scheduler.frameCount() > frames + 2);
        QVERIFY(driver.state().scene.lights != start.scene.lights);
        driver.press({"R"});
        QVERIFY(!driver.window.animator.isPlaying());
        QVERIFY(glm::distance(driver.state().scene.lights[0].position, start.scene.lights[0].position) < 0.01f);
        driver.press({"S"});
        QVERIFY(!driver.state().settings[setting::shadows]);
    }

    void hoverShowsReadoutInEveryView()
    {
        WindowDriver driver;
        const glm::vec3 inShadow(22, 0, -26);
        driver.pointAt(View::Camera, driver.projectToView(View::Camera, inShadow));
        QTRY_VERIFY(driver.window.session.selection.hoverHit());
        QVERIFY(glm::distance(driver.window.session.selection.hoverHit()->position, inShadow) < 0.1f);
        const auto numberIn = [&](View view) { return driver.overlay(view).readout().section(',', 0, 0).toDouble(); };
        QVERIFY(numberIn(View::Depth) > 0 && numberIn(View::Range) > numberIn(View::Depth));
        QVERIFY(numberIn(View::Stencil) >= 1);
    }

    void steppingBackShowsTheSameBuffersAsJumping()
    {
        WindowDriver driver;
        driver.window.files.openBuiltIn("cube");
        driver.window.waitUntilIdle();
        const auto captureBuffers = [&] {
            return std::pair(driver.grabStillImage(View::Camera),
                             driver.frame().findViewImage(View::Stencil)->values.cells);
        };
        std::vector<decltype(captureBuffers())> expected;
        for (std::size_t step = 0; step <= driver.frame().plan.passes.size(); ++step) {
            driver.press({"."});
            expected.push_back(captureBuffers());
        }
        for (std::size_t step = expected.size() - 1; step-- > 0;) {
            driver.press(Qt::Key_Comma);
            QVERIFY(captureBuffers() == expected[step]);
        }
        for (const std::size_t step : {5, 2, 4}) {
            // A refresh empties the frame cache.
            driver.window.scheduler.requestFrame();
            driver.window.waitUntilIdle();
            stepTo(driver.window.session, step);
            driver.window.waitUntilIdle();
            QVERIFY(captureBuffers() == expected[step]);
        }
    }

    void supersededFrameDoesNotReplaceNewerOne()
    {
        WindowDriver driver;
        MainWindow& window = driver.window;
        stepTo(window.session, 1);
        window.waitUntilIdle();

        const auto resume = std::make_shared<QSemaphore>();
        QSemaphoreReleaser releaser(*resume);
        window.renderThread.post([resume](Renderer&) { resume->acquire(); });
        for (const std::size_t step : {2, 1}) {
            stepTo(window.session, step);
            QCoreApplication::sendPostedEvents(&window.scheduler);
        }
        bool isQueueDrained = false;
        window.renderThread.post(window, [&](Renderer&) { return [&] { isQueueDrained = true; }; });
        releaser.cancel()->release();
        QTRY_VERIFY_WITH_TIMEOUT(isQueueDrained, 60'000);
        window.waitUntilIdle();
        QCOMPARE(driver.frame().steps, 1U);
    }

    void longNotificationIsNotClipped()
    {
        WindowDriver driver;
        for (const int words : {1, 40, 90}) {
            driver.window.document.notify({Notification::Kind::Warning, QString("jpg, ").repeated(words) + "\nend"});
            driver.window.waitUntilIdle();
            const auto* label = driver.window.notificationBar->findChild<QLabel*>();
            QCOMPARE_GE(label->height(), label->heightForWidth(label->width()));
        }
    }

    void clickOnBorrowedViewSwitchesTechnique()
    {
        WindowDriver driver;
        QCOMPARE(driver.frame().findViewImage(View::Stencil)->sourceTechnique, "volume");
        driver.overlay(View::Stencil).repaint();
        driver.click(View::Stencil, QPointF(30, driver.overlay(View::Stencil).height() - 10));
        QCOMPARE(driver.state().technique, "volume");
        QCOMPARE(driver.frame().findViewImage(View::Depth)->sourceTechnique, "map");
    }

    void dragMovesLight()
    {
        WindowDriver driver;
        driver.window.files.openBuiltIn("lamp");
        driver.window.waitUntilIdle();
        const auto light = [&] { return driver.state().scene.lights[0].position; };
        const QPointF from = driver.projectToView(View::Camera, light()), to = from + QPointF(60, -25);
        driver.drag(View::Camera, from, to);
        QVERIFY((driver.projectToView(View::Camera, light()) - to).manhattanLength() < 1);
        QCOMPARE(driver.window.document.undoStack().count(), 1);

        const glm::vec3 before = light();
        driver.drag(View::Light, {100, 50}, {150, 60});
        QVERIFY(glm::distance(light(), before) > 0.1f);
    }

    void shortcutsAreUnique()
    {
        WindowDriver driver;
        QSet<QKeySequence> used;
        for (const QAction* action : driver.window.menuBar()->findChildren<QAction*>()) {
            for (const QKeySequence& keys : action->isEnabled() ? action->shortcuts() : QList<QKeySequence>()) {
                QVERIFY2(!used.contains(keys), qPrintable(keys.toString()));
                used << keys;
            }
        }
        QVERIFY(used.size() > 30);
    }
};

int main(int argc, char** argv)
{
    return test::runWindowTest(argc, argv, [] { return new WindowTest; });
}

#include "WindowTest.moc"
