// Prints, as a Markdown table, how many times longer a frame takes without each optimization.
// Usage: OptimizerBenchmark FRAME_COUNT FILE [KEY=VALUE...], where the key `technique` selects the technique.

#include "renderer/import/ModelImport.h"
#include "renderer/io/OpenFile.h"
#include "tests/support/RenderFixture.h"
#include "tests/support/Scenes.h"
#include <ranges>

#include <QCoreApplication>
#include <QElapsedTimer>

#include <print>

using namespace shadowlab;
using namespace shadowlab::test;

int main(int argc, char** argv)
{
    if (const std::optional<int> status = runImportWorker(argc, argv))
        return *status;
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    const int frameCount = arguments.value(1).toInt();
    Assets assets;
    SceneState state = openFile(arguments.value(2), assets);
    for (const QString& setting : arguments.mid(3))
        state = setting.startsWith("technique=") ? SceneState{state.scene, setting.section('=', 1), state.settings}
                                                 : withSettings(state, {setting});

    using enum Optimization;
    const std::vector<std::pair<const char*, Optimizations>> variants{
        {"nothing", {}},          {"culling", TriangleCulling}, {"hoisting", UniformHoisting},
        {"slices", SliceMerging}, {"scissor", ShadowScissor},   {"lod", LevelOfDetail},
        {"all", ~Optimizations()}};

    // The variants take turns, so that a machine whose speed drifts treats them alike.
    RenderFixture fixture;
    std::vector<std::vector<double>> ratios(variants.size());
    std::vector<double> milliseconds(variants.size());
    for (int frame = -2; frame < frameCount; ++frame) {
        for (const auto& [variant, time] : std::views::zip(variants, milliseconds)) {
            fixture.renderer().optimizer().setExcluded(variant.second);
            // The first frame after a change refills the caches.
            fixture.frame(state, View::Camera, {1280, 720});
            state.scene.lights[0].turn(0.4f);
            QElapsedTimer timer;
            timer.start();
            fixture.frame(state, View::Camera, {1280, 720});
            time = double(timer.nsecsElapsed()) / 1e6;
        }
        for (std::size_t i = 0; frame >= 0 && i < variants.size(); ++i)
            ratios[i].push_back(i == 0 ? milliseconds[0] : milliseconds[i] / milliseconds[0]);
    }

    std::println("| Without | Median |\n|---|---:|");
    for (const auto& [variant, samples] : std::views::zip(variants, ratios)) {
        std::ranges::sort(samples);
        std::println("| {} | {:.2f}{} |", variant.first, samples.at(samples.size() / 2), variant.second ? "" : " ms");
    }
}
