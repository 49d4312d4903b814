// Animates the real window for SOAK_MINUTES, or half an hour, and prints its memory after each minute.

#include "renderer/techniques/Techniques.h"
#include "tests/window/WindowDriver.h"

#include <QEventLoop>
#include <QFile>

using namespace shadowlab;
using namespace shadowlab::test;

namespace {

double residentMebibytes()
{
    QFile status("/proc/self/status");
    const QString text = status.open(QIODevice::ReadOnly) ? status.readAll() : QByteArray();
    return text.section("VmRSS:", 1).section("kB", 0, 0).toDouble() / 1024;
}

/// Each minute cycles through all techniques, so that the samples are comparable.
void animateForAMinute(Document& document)
{
    for (const Technique& technique : getTechniques()) {
        document.editWithoutUndo([&](SceneState& state) { state.technique = technique.id; });
        QEventLoop loop;
        QTimer::singleShot(60'000 / int(getTechniques().size()), &loop, &QEventLoop::quit);
        loop.exec();
    }
}

} // namespace

class AnimationSoak : public QObject {
    Q_OBJECT

private slots:
    void memoryDoesNotGrow()
    {
        // The driver compiles its shaders, and the allocator fills its pools.
        constexpr int warmUpMinutes = 3;
        constexpr double maxGrowth = 16;
        const int minutes = qEnvironmentVariable("SOAK_MINUTES", "30").toInt();
        QVERIFY2(minutes > warmUpMinutes, "That is too short to show a trend.");

        WindowDriver driver;
        MainWindow& window = driver.window;
        window.resize(640, 400);
        window.files.openBuiltIn("moving");
        window.animator.setPlaying(true);
        std::vector<double> samples;
        for (int minute = 1; minute <= minutes; ++minute) {
            const int before = window.scheduler.frameCount();
            animateForAMinute(window.document);
            QVERIFY(window.scheduler.frameCount() > before);
            samples.push_back(residentMebibytes());
            qInfo("minute %d: %d frames, %.1f MiB", minute, window.scheduler.frameCount(), samples.back());
        }
        QVERIFY(samples.back() > 0);
        QCOMPARE_LT(samples.back() - samples[warmUpMinutes - 1], maxGrowth);
    }
};

int main(int argc, char** argv)
{
    qputenv("QTEST_FUNCTION_TIMEOUT", "86400000");
    return runWindowTest(argc, argv, [] { return new AnimationSoak; });
}

#include "AnimationSoak.moc"
