// MONKEY_ACTIONS is the number of actions, and MONKEY_SEED the first seed.

#include "tests/monkey/Monkey.h"
#include "renderer/scene/ParametricSurface.h"
#include "renderer/scene/Shapes.h"
#include "tests/support/Scenes.h"
#include "tests/window/WindowDriver.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

using namespace shadowlab;
using namespace shadowlab::test;

/// A long run is split by seed, so that each failure can be reproduced from one seed. Qt Test's timeout catches hangs.
class MonkeyTest : public QObject {
    Q_OBJECT

    static constexpr int actionsPerSeed = 200;

private slots:
    void survivesRandomActions_data()
    {
        QTest::addColumn<int>("seed");
        QTest::addColumn<int>("actions");
        int seed = qEnvironmentVariable("MONKEY_SEED", "1").toInt();
        for (int left = qEnvironmentVariable("MONKEY_ACTIONS", "100").toInt(); left > 0; left -= actionsPerSeed, ++seed)
            QTest::addRow("seed %d", seed) << seed << std::min(left, actionsPerSeed);
    }
    void survivesRandomActions()
    {
        QFETCH(int, seed);
        QFETCH(int, actions);
        Monkey monkey(seed);
        for (int action = 0; action < actions && monkey.errors().isEmpty(); ++action)
            monkey.performAction();
        monkey.stopAndWait();
        QVERIFY2(monkey.errors().isEmpty(), qPrintable(monkey.errors().join('\n')));
        const Session& session = monkey.window().session;
        QVERIFY2(session.frame() && session.frame()->state == session.state(),
                 "The latest frame is not that of the current state.");
    }

    /// Random actions rarely drag a mesh that is dense enough to trigger background simplification.
    void simplifiesDenseMeshInBackground()
    {
        WindowDriver driver;
        if (!driver.window.renderThread.driver().software)
            QSKIP("A graphics card draws the full meshes.");
        const auto showHill = [&](float height) {
            MeshData data;
            addSurface(data, {176, 176}, [&](float u, float v) { return glm::vec3(u, height * u * v + 1, -v); });
            driver.window.document.replace(makeSceneState(makeFloorScene({makeMeshObject(data)}), "map"), {});
            driver.window.waitUntilIdle();
        };
        const auto isSimplified = [&] { return !driver.frame().findViewImage(View::Camera)->status.isEmpty(); };
        // On a slow machine the drag times out before the window is idle.
        bool wasSimplified = false;
        const QObject watcher;
        connect(&driver.window.session.latestFrame, &LatestFrame::changed, &watcher,
                [&] { wasSimplified |= isSimplified(); });
        QWidget* view = &driver.overlay(View::Camera);
        QPoint at(5, 5);
        const auto move = [&] {
            at.setX(11 - at.x());
            QTest::mouseMove(view, at + QPoint(20, 0));
            driver.window.waitUntilIdle();
            return wasSimplified;
        };

        showHill(1);
        QTest::mousePress(view, Qt::LeftButton, {}, at);
        QVERIFY(QTest::qWaitFor(move, 60'000));
        QTest::mouseRelease(view, Qt::LeftButton, {}, at);
        driver.window.waitUntilIdle();
        QVERIFY(!isSimplified());

        // Destroy the window while a mesh is being simplified.
        showHill(2);
        QTest::mousePress(view, Qt::LeftButton, {}, at);
        move();
        QTest::mouseRelease(view, Qt::LeftButton, {}, at);
    }

    /// A leak check at exit would report Mesa's globals, since Mesa is unloaded by then.
    void cleanupTestCase()
    {
#ifdef __SANITIZE_ADDRESS__
        QVERIFY2(!__lsan_do_recoverable_leak_check(), "Memory has leaked.");
#endif
    }
};

int main(int argc, char** argv)
{
    return runWindowTest(argc, argv, [] { return new MonkeyTest; });
}

#include "MonkeyTest.moc"
