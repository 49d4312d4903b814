#include "renderer/analysis/PassInfo.h"
#include "renderer/frame/GlCodeGenerator.h"
#include "renderer/views/Histogram.h"
#include "renderer/views/PassThumbnails.h"
#include "tests/analysis/ProbeFixture.h"
#include "tests/views/GlReplay.h"

#include <numeric>

using namespace shadowlab;
using namespace shadowlab::test;

class InspectorTest : public QObject {
    Q_OBJECT

    static Pass passOf(const SceneState& state, const QString& id)
    {
        const Passes passes = buildFramePlan(state).passes;
        return *std::ranges::find(passes, id, &Pass::id);
    }

    template <class Predicate>
    static std::size_t countIf(const Array2D<float>& values, Predicate wanted)
    {
        return std::ranges::count_if(values.cells, wanted);
    }

private slots:
    void generatedCallsReproduceImage_data()
    {
        QTest::addColumn<QStringList>("way");
        for (const QString way : {"map map.size=256", "map map.size=128 map.cube=on map.bits=8", "planar",
                                  "volume volume.method=zpass volume.simple=true", "volume volume.method=zfail",
                                  "projector map.size=128 projector.planes=3",
                                  "projector map.size=128 projector.planes=0 projector.packed=true"})
            QTest::newRow(qPrintable(way)) << way.split(' ');
    }
    void generatedCallsReproduceImage()
    {
        QFETCH(QStringList, way);
        Scene scene = makeFloorScene(
            {makeShapeObject("cube", 2, {0, 2, 0}, {20, 30, 0}), makeShapeObject("cube", 1, {2, 0.6, 0})});
        scene.objects[1].scale.x = -1;
        scene.objects[2].name = "cube\nglClear(GL_COLOR_BUFFER_BIT);\\";
        scene.lights.push_back({.position = {6, 7, 1}, .color = {0.3f, 0.2f, 0.1f}});
        const SceneState state = makeSceneState(scene, way[0], way.mid(1));
        const Array2D<glm::u8vec4> drawn = RenderFixture().renderImage(withPassCursor(state, 1000));
        QCOMPARE_GT(countDifferentPixels(drawn, RenderFixture().renderImage(withSettings(state, {"shadows=false"}))),
                    300);

        Passes passes = buildFramePlan(state).passes;
        std::erase_if(passes, [](const Pass& pass) { return pass.isIllustration(); });
        const HeadlessContext fresh;
        QCOMPARE(countDifferentPixels(replayPrintedCalls(passes), drawn, 1), 0);
    }

    void passInfoListsInputsOutputsAndUniforms()
    {
        const PassInfo compare = PassInfo::fromPass(passOf(makeSceneState(cubeAtNoon(), "map"), "compare"));
        QCOMPARE(compare.reads.filter("depth map (16-bit depth), as depthMap").size(), 1);
        QCOMPARE(compare.shaders.front().name, "surface.vert");
        QCOMPARE(std::ranges::count(compare.shaders, "map_space.glsl", &ShaderFile::name), 1);
        const auto matrix = std::ranges::find(compare.uniforms, "textureFromWorld", &Readout::title);
        QVERIFY(matrix != compare.uniforms.end());
        QCOMPARE(matrix->table[3], QStringList({"0", "0", "0", "1"}));

        const PassInfo counting = PassInfo::fromPass(passOf(makeSceneState(cubeAtNoon(), "volume"), "front-faces"));
        QVERIFY(counting.writes.size() == 1 && counting.writes[0].endsWith(": stencil"));
    }

    void passReportsHaveCountsAndThumbnails()
    {
        RenderFixture fixture;
        const SceneState state = makeSceneState(cubeAtNoon(), "volume", {"volume.method=zpass"});
        QVERIFY(fixture.frame(state).passReports.empty());
        const Frame frame = fixture.renderer().render(withPassCursor(state, 0), {{View::Camera, defaultImageSize}},
                                                      {.passReports = true});
        QCOMPARE(frame.passReports.size(), frame.plan.passes.size());
        const auto reportOf = [&](const char* id) {
            return frame.passReports[collectPassIds(frame.plan.passes).indexOf(id)];
        };

        // One convex volume has at most one front face at a pixel.
        const Array2D<float> entered = fixture.values(withPassCursor(state, QString("front-faces")), View::Stencil);
        QCOMPARE(reportOf("front-faces").fragments, countIf(entered, [](float count) { return count == 1; }));
        QCOMPARE(reportOf("front-faces").triangles, 8U);

        const PassThumbnails thumbnails =
            renderPassThumbnails(fixture.renderer().executor(), fixture.renderer().caches(), state,
                                 {std::from_range, std::views::iota(0UZ, frame.plan.passes.size())});
        const auto thumbnailAt = [&](const char* id, glm::vec3 point) {
            const QImage& image = thumbnails.at(collectPassIds(frame.plan.passes).indexOf(id));
            const glm::ivec2 size(image.width(), image.height()),
                at = flipRow(projectPointToPixel(state.scene, point, size), size);
            const QColor color = image.pixelColor(at.x, at.y);
            return Rgba(color.red(), color.green(), color.blue(), 255);
        };
        QVERIFY(thumbnailAt("front-faces", {0, 1, 1}) == countColor(1));
        QVERIFY(thumbnailAt("back-faces", {0, 1, 1}) == countColor(0));
        // The illustrations of the volume, which come between these two, have left nothing in the sky.
        QVERIFY(thumbnailAt("sides", {0, 1.5f, 1}) != thumbnailAt("ambient", {0, 1.5f, 1}));
        QVERIFY(thumbnailAt("light", {0, 1.5f, 1}) == thumbnailAt("ambient", {0, 1.5f, 1}));
    }

    void scrubbingFillsMapPerTriangle()
    {
        RenderFixture fixture;
        SceneState state = withPassCursor(
            makeSceneState(makeFloorScene({makeShapeObject("sphere", 2, {0, 2, 0})}), "map", {"map.size=128"}), 1);
        std::vector<std::size_t> filled;
        for (const float share : {0.f, 0.1f, 0.3f, 1.f}) {
            state.passFraction = share;
            filled.push_back(countIf(fixture.values(state, View::Depth), [](float depth) { return depth < 1; }));
        }
        QVERIFY(filled[0] == 0 && filled[1] > 0 && filled[2] > filled[1] && filled[3] > filled[2]);
        QCOMPARE(filled[3], countIf(fixture.values(withPassCursor(state, {}), View::Depth),
                                    [](float depth) { return depth < 1; }));
    }

    void histogramCountsEveryValue()
    {
        RenderFixture fixture;
        const ViewImage stencil = fixture.frame(makeSceneState(cubeAtNoon(), "volume"), View::Stencil).images[0];
        const std::size_t ones = countIf(stencil.values, [](float count) { return count == 1; });
        QCOMPARE(Histogram::fromImage(stencil).bins, (std::vector{stencil.values.cells.size() - ones, ones}));

        const ViewImage depth = fixture.frame(makeSceneState(makeRandomScene(1), "map"), View::Depth).images[0];
        const Histogram histogram = Histogram::fromImage(depth);
        QCOMPARE(std::reduce(histogram.bins.begin(), histogram.bins.end()),
                 countIf(depth.values, [](float value) { return value < 1; }));
    }

    void colormapUsesRequestedRange()
    {
        RenderFixture fixture;
        const SceneState state =
            makeSceneState(makeFloorScene({makeShapeObject("sphere", 2, {0, 2, 0})}), "map", {"map.size=128"});
        const Frame frame = fixture.renderer().render(
            state, {{.view = View::Depth, .maxSize = defaultImageSize, .range = {{0.1f, 0.2f}}}});
        const Array2D<float>& depths = frame.images[0].values;
        const Array2D<Rgba> pixels = fixture.renderer().executor().read(*frame.images[0].texture);
        QCOMPARE_GT(countIf(depths, [](float depth) { return depth > 0.1f && depth < 0.2f; }), 100U);
        for (std::size_t i = 0; i < pixels.cells.size(); ++i)
            if (depths.cells[i] < 1)
                QCOMPARE_LT(glm::distance(glm::vec4(pixels.cells[i]), glm::vec4(depthColor(10 * depths.cells[i] - 1))),
                            4);
    }
};

QTEST_GUILESS_MAIN(InspectorTest)
#include "InspectorTest.moc"
