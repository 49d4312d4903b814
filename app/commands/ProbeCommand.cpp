#include "app/Commands.h"

#include "renderer/analysis/PixelCoordinates.h"
#include "renderer/analysis/ProbeReport.h"
#include "renderer/gl/HeadlessContext.h"
#include "renderer/views/Renderer.h"

#include <QElapsedTimer>
#include <QJsonObject>

namespace shadowlab {
namespace {

Exit probePixel(const Options& options)
{
    if (!options.has("at"))
        throw UsageError{"probe needs --at X,Y."};
    const glm::ivec2 size = options.size(), pixel = options.pixel();
    SceneState state = options.state();

    const Progress progress = terminalProgress("Drawing");
    const HeadlessContext context;
    Renderer renderer;
    if (options.has("pass"))
        options.readInt("pass", 0, int(renderer.render(state, {}).plan.passes.size()));
    const auto probeAt = [&](glm::ivec2 at) {
        state.probe = unprojectPixel(*renderer.caches().rays, state.scene, size, at);
        return *renderer.render(state, {{View::Camera, size}}).probe;
    };
    // A warm-up probe of the adjacent pixel renders the frame and builds the BVHs, so that only the probe itself is
    // timed.
    probeAt({pixel.x > 0 ? pixel.x - 1 : std::min(1, size.x - 1), pixel.y});
    QElapsedTimer timer;
    timer.start();
    const Probe probe = probeAt(pixel);
    const double milliseconds = double(timer.nsecsElapsed()) / 1e6;

    if (options.has("json")) {
        QJsonObject json = toJson(probe);
        json["answer_ms"] = milliseconds;
        printJson(json);
    } else {
        printLine(formatProbeReport(probe) + QString("\n\nAnswered in %1 ms.").arg(milliseconds, 0, 'f', 1));
    }
    return Exit::Done;
}

} // namespace

Command probeCommand()
{
    return {"probe",
            "[FILE] --at X,Y",
            "Explain why one pixel is lit or dark.",
            {"scene", "technique", "set", "size", "json", "at", "pass"},
            probePixel};
}

} // namespace shadowlab
