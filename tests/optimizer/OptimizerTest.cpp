#include "tests/support/Checks.h"
#include "tests/support/Scenes.h"

#include "renderer/gl/ShaderSource.h"
#include "renderer/io/BuiltInScenes.h"
#include "renderer/techniques/Techniques.h"

#include <QTest>

using namespace shadowlab;
using namespace shadowlab::test;

namespace {

/// Between them, these have open and mirrored meshes, a sky, a second light and an area light.
SceneState makeVariedState(unsigned seed, const QString& technique, const QStringList& settings)
{
    static const Object bowl = makeBumpyBall(60, 0.8f);
    SceneState state = makeSceneState(makeRandomScene(seed), technique, settings);
    if (seed % 2 == 0)
        state.scene.objects.push_back(bowl);
    if (seed % 5 == 0)
        state.scene.objects.push_back(makeSkyDome());
    if (seed % 3 == 0)
        state.scene.lights.push_back({.position = {4, 6, -3}});
    state.scene.lights[0].radius = 0.05f * float(seed % 4);
    return state;
}

} // namespace

class OptimizerTest : public QObject {
    Q_OBJECT

    RenderFixture m_fixture;
    Optimizer& m_optimizer = m_fixture.renderer().optimizer();

    /// A pixel may differ by 2 of 255, since two passes round twice where one rounds once.
    int countOptimizedDifferences(const SceneState& state)
    {
        return countDifferentPixels(m_fixture.renderImage(state),
                                    m_fixture.renderImage(withSettings(state, {"optimizer=false"})), 2);
    }

private slots:
    void init()
    {
        if (!m_fixture.renderer().executor().driver().software)
            QSKIP("The optimizations are for software drivers.");
        m_optimizer.setExcluded({});
        m_optimizer.takeApplied();
    }

    void optimizationAppliesAndKeepsImage_data()
    {
        QTest::addColumn<int>("optimization");
        QTest::addColumn<QString>("technique");
        QTest::addColumn<QStringList>("settings");
        QTest::addColumn<int>("maxDifferentPixels");
        const auto addRow = [](const char* name, Optimizations optimization, const QString& technique,
                               const QStringList& settings, int maxDifferentPixels = 0) {
            QTest::addRow("%s: %s %s", name, qPrintable(technique), qPrintable(settings.join(' ')))
                << optimization.toInt() << technique << settings + QStringList{"map.size=256"} << maxDifferentPixels;
        };
        using enum Optimization;

        const QStringList constantBias{"map.slope_bias=0", "map.bias=5"};
        addRow("culling", TriangleCulling, "planar", {"planar.once=false"});
        addRow("culling", TriangleCulling, "map", constantBias);
        // On a solid's outline, the slope-scaled bias can push a front face behind a back face.
        addRow("culling", TriangleCulling, "map", {}, 60);
        addRow("culling", TriangleCulling, "volume", {"volume.method=zfail"});
        for (const char* technique : {"planar", "map", "volume", "raytrace"})
            addRow("hoisting", UniformHoisting, technique, {});
        for (const char* method : {"projector.packed=false", "projector.packed=true", "shadows=false"})
            addRow("slices", SliceMerging, "projector", {"projector.planes=6", method});
        for (const char* filter : {"hardware", "pcf", "poisson", "pcss", "vsm"})
            addRow("scissor", ShadowScissor, "map", {QString("map.filter=") + filter});
        for (const char* method : {"volume.method=auto", "volume.method=zfail", "volume.simple=true"})
            addRow("scissor", ShadowScissor, "volume", {method});
    }
    void optimizationAppliesAndKeepsImage()
    {
        QFETCH(int, optimization);
        QFETCH(QString, technique);
        QFETCH(QStringList, settings);
        QFETCH(int, maxDifferentPixels);
        m_optimizer.setExcluded(~Optimizations::fromInt(optimization));
        for (unsigned seed = 0; seed < 12; ++seed)
            QCOMPARE_LE(countOptimizedDifferences(makeVariedState(seed, technique, settings)), maxDifferentPixels);
        QCOMPARE(m_optimizer.takeApplied().toInt(), optimization);
    }

    void allOptimizationsTogetherKeepImage()
    {
        for (const Technique& technique : getTechniques()) {
            const QStringList settings{"map.size=256", "map.slope_bias=0", "map.bias=5", "projector.planes=6"};
            for (unsigned seed = 12; seed < 22; ++seed)
                QCOMPARE_LE(countOptimizedDifferences(makeVariedState(seed, technique.id, settings)), 3);
        }
    }

    void settingSwitchesEverythingOff()
    {
        for (const Technique& technique : getTechniques()) {
            SceneState state = makeSceneState(makeFloorScene({makeBumpyBall(150, 1)}), technique.id,
                                              {"optimizer=false", "projector.planes=2"});
            for (int frame = 0; frame < 2; ++frame) {
                state.scene.lights[0].turn(3);
                m_fixture.renderer().render(state,
                                            {{View::Camera, defaultImageSize}, {View::Stencil, defaultImageSize}},
                                            {.quality = Quality::Interactive});
            }
        }
        QCOMPARE(m_optimizer.takeApplied().toInt(), 0);
    }

    void stencilCountsAreKept()
    {
        for (const char* method : {"volume.method=zpass", "volume.method=auto", "volume.method=zfail"}) {
            SceneState state = makeSceneState(makeFloorScene({makeBumpyBall(60, 0.8f)}), "volume", {method});
            const Array2D<float> counts = m_fixture.values(withSettings(state, {"optimizer=false"}), View::Stencil);
            QCOMPARE_GT(std::ranges::count(counts.cells, 2), 100);
            QCOMPARE(m_fixture.values(state, View::Stencil).cells, counts.cells);
            state.technique = "map";
            QCOMPARE(m_fixture.values(state, View::Stencil).cells, counts.cells);
        }
    }

    void miscountOutsideShadowsStaysVisible()
    {
        const SceneState state = withSettings(builtInScene("inside-shadow"), {"volume.method=zpass"});
        QCOMPARE_GT(countMaskErrors(m_fixture, state).wrong(), 1000);
        QCOMPARE_LE(countOptimizedDifferences(state), 3);
    }

    void editedVertexShaderIsNotCulled()
    {
        // The ball lies outside the view until the shader moves it in.
        SceneState state =
            makeSceneState(makeFloorScene({makeShapeObject("sphere", 2, {40, 1, 0})}), "map", {"shadows=false"});
        const Array2D<glm::u8vec4> unedited = m_fixture.renderImage(state);
        state.shaders["surface.vert"] =
            readShaderFile("surface.vert")
                .replace("worldPosition =", "world.x -= world.x > 20.0 ? 40.0 : 0.0; worldPosition =");
        QCOMPARE_GT(countDifferentPixels(m_fixture.renderImage(state), unedited, 2), 500);
        QCOMPARE(countOptimizedDifferences(state), 0);
    }

    void casterCrossingMapPlanesIsKept()
    {
        for (const char* plane : {"map.near=100", "map.far=1"})
            QCOMPARE_LE(countOptimizedDifferences(
                            makeSceneState(makeFloorScene({makeBumpyBall(60, 1)}), "map", {plane, "map.slope_bias=0"})),
                        3);
    }

    void floorHidesWhatIsUnderIt()
    {
        // A ball is half sunk, under the floor, and over it, seen from below and above. The map does not reach it.
        for (const char* technique : {"map", "volume"}) {
            for (const auto& [height, eyeHeight] : {std::pair(0.0, 4.f), {-2.0, 4.f}, {1.5, -4.f}, {1.5, 4.f}}) {
                Object ball = makeShapeObject("sphere", 2, {-2, height, 2});
                ball.casts = false;
                SceneState state =
                    makeSceneState(makeFloorScene({makeShapeObject("cube", 1, {2, 0.5, -2}), ball}), technique);
                state.scene.camera.position.y = eyeHeight;
                QCOMPARE_LE(countOptimizedDifferences(state), 3);
            }
        }
    }
};

QTEST_GUILESS_MAIN(OptimizerTest)
#include "OptimizerTest.moc"
