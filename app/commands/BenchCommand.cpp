#include "app/Commands.h"
#include "app/MainWindow.h"

#include "renderer/gl/HeadlessContext.h"
#include "renderer/views/Renderer.h"

#include <QElapsedTimer>
#include <QJsonObject>

#include <algorithm>

namespace shadowlab {
namespace {

constexpr int warmUpFrames = 3;

struct BenchmarkCase {
    std::function<void(const SceneState&)> draw; ///< Returns when the frame is finished.
    std::vector<double> times;                   ///< In milliseconds, and sorted.
};

/// The light and the camera both move, so that no pass is cached. The cases are interleaved, so that drift in the
/// machine's speed affects them equally.
void timeFrames(SceneState state, int frames, std::initializer_list<BenchmarkCase*> cases)
{
    const Progress progress = terminalProgress();
    for (int frame = -warmUpFrames; frame < frames; ++frame) {
        progress.report("Timing", double(frame + warmUpFrames) / (frames + warmUpFrames));
        for (Light& light : state.scene.lights)
            light.turn(3);
        for (glm::vec3* point : {&state.scene.camera.position, &state.scene.camera.target})
            *point = rotateAboutY(*point, -1);
        for (BenchmarkCase* benchmarkCase : cases) {
            QElapsedTimer timer;
            timer.start();
            benchmarkCase->draw(state);
            if (frame >= 0)
                benchmarkCase->times.push_back(double(timer.nsecsElapsed()) / 1e6);
        }
    }
    for (BenchmarkCase* benchmarkCase : cases)
        std::ranges::sort(benchmarkCase->times);
}

double computeMedian(const std::vector<double>& sorted)
{
    return (sorted[sorted.size() / 2] + sorted[(sorted.size() - 1) / 2]) / 2;
}

Exit bench(const Options& options)
{
    const int frames = options.readInt("frames", 1, 100'000);
    const glm::ivec2 size = options.size();
    const SceneState state = options.state();

    BenchmarkCase live, cleared;
    QString driver;
    std::size_t passes = 0;
    if (options.has("window")) {
        MainWindow window;
        window.resize(size.x, size.y);
        window.document.replace(state, {});
        window.show();
        window.waitUntilIdle();
        driver = window.renderThread.driver().renderer;
        live.draw = [&](const SceneState& next) {
            window.document.editWithoutUndo([&](SceneState& shown) { shown = next; });
            window.waitUntilIdle();
            passes = window.session.frame() ? window.session.frame()->plan.passes.size() : 0;
        };
        cleared.draw = [&](const SceneState&) {
            window.session.latestFrame.set(nullptr);
            window.waitUntilIdle();
        };
        timeFrames(state, frames, {&live, &cleared});
    } else {
        const HeadlessContext context;
        Renderer renderer;
        driver = renderer.executor().driver().renderer;
        live.draw = [&](const SceneState& next) {
            passes = renderer.render(next, {{View::Camera, size}}).plan.passes.size();
        };
        timeFrames(state, frames, {&live});
    }

    const std::vector<double>& times = live.times;
    const double median = computeMedian(times), p95 = times[std::size_t(std::ceil(0.95 * double(times.size()))) - 1];
    QJsonObject json{
        {"median_ms", median}, {"p95_ms", p95}, {"renderer", driver}, {"passes", qint64(passes)}, {"frames", frames}};
    QString text = QString("median %1 ms, 95th percentile %2 ms, over %3 frames of %4 passes on %5")
                       .arg(median, 0, 'f', 2)
                       .arg(p95, 0, 'f', 2)
                       .arg(frames)
                       .arg(passes)
                       .arg(driver);
    if (!cleared.times.empty()) {
        json["cleared_ms"] = computeMedian(cleared.times);
        text += QString("; Qt alone takes %1 ms with the views cleared").arg(computeMedian(cleared.times), 0, 'f', 2);
    }
    options.has("json") ? printJson(json) : printLine(text);
    return Exit::Done;
}

} // namespace

Command benchCommand()
{
    return {"bench",
            "[FILE]",
            "Time frames while the light and the camera turn.",
            {"scene", "technique", "set", "size", "json", "frames", "window"},
            bench};
}

} // namespace shadowlab
