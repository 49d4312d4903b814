#include "renderer/gl/ShaderSource.h"
#include "renderer/io/BuiltInScenes.h"
#include "renderer/techniques/Techniques.h"
#include "tests/analysis/ProbeFixture.h"

#include <QJsonObject>

using namespace shadowlab;
using namespace shadowlab::test;

namespace {

SceneState builtInWith(const QString& scene, const QString& technique, const QStringList& settings = {})
{
    return makeSceneState(builtInScene(scene).scene, technique, settings);
}

/// A state for each diagnosis, or two, built so that its wrong pixels have that cause.
std::vector<std::pair<QString, SceneState>> faultyStates()
{
    const Scene standing = makeFloorScene({makeShapeObject("cube", 2, {0, 1.001, 0})});
    const Scene floating = makeFloorScene({makeShapeObject("torus", 3, {0, 2, 0})});
    Scene ball = makeFloorScene({makeShapeObject("sphere", 4, {0, 1, 0})});
    ball.objects.erase(ball.objects.begin());
    Scene sheet = makeFloorScene({makeShapeObject("plane", 2, {0, 1.5, 0})});
    sheet.objects[1].casts = true;
    Scene underFloor =
        makeFloorScene({makeShapeObject("cube", 2, {0, 2, 0}), makeShapeObject("cube", 2, {2.5, -4, -5.5})});
    underFloor.objects[0].size = 2;
    underFloor.objects[2].casts = false;

    return {
        {"acne", makeSceneState(ball, "map", {"map.bias=0", "map.slope_bias=0", "map.filter=nearest", "map.size=256"})},
        {"acne in a cube map",
         makeSceneState(ball, "map", {"map.bias=0", "map.slope_bias=0", "map.cube=on", "map.size=256"})},
        {"detached", makeSceneState(standing, "map", {"map.size=256", "map.bias=150"})},
        {"resolution", makeSceneState(floating, "map", {"map.size=16"})},
        {"precision", makeSceneState(ball, "map", {"map.bits=8", "map.near=0.5", "map.size=512"})},
        {"outside-frustum", makeSceneState(floating, "map", {"map.fov=5", "map.size=256"})},
        {"outside-frustum past the far plane", makeSceneState(floating, "map", {"map.far=2", "map.size=256"})},
        {"near-plane", builtInWith("inside-shadow", "volume", {"volume.method=zpass"})},
        {"short-extrusion", builtInWith("short-extrusion", "volume", {"volume.method=zpass"})},
        {"short-extrusion with z-fail", builtInWith("short-extrusion", "volume", {"volume.method=zfail"})},
        {"shadow-model", builtInWith("shadow-model", "volume")},
        {"cut-out", builtInWith("fence", "volume")},
        {"open-mesh", makeSceneState(sheet, "volume", {"volume.silhouette=closed"})},
        {"not-a-plane", builtInWith("two-cubes", "planar")},
        {"false-shadow", builtInWith("false-shadows", "planar", {"planar.clip=false"})},
        {"spill", makeSceneState(underFloor, "planar", {"planar.trim=false"})},
        {"z-fighting", makeSceneState(standing, "planar", {"planar.offset=false"})},
        {"parallel-projection", makeSceneState(standing, "planar", {"planar.projection=parallel"})},
        {"shadows-off", makeSceneState(standing, "map", {"shadows=false", "map.size=512"})},
        {"unfinished", withPassCursor(makeSceneState(standing, "volume"), 1)}};
}

} // namespace

class DiagnosisTest : public QObject {
    Q_OBJECT

    RenderFixture m_fixture;
    std::vector<std::pair<QString, SceneState>> m_states = faultyStates();

    bool mends(const SuggestedFix& remedy, SceneState state, glm::ivec2 cell)
    {
        remedy.applyTo(state);
        return m_fixture.values(state, View::Error)[cell] == 0;
    }

private slots:
    void diagnosesEachCauseAndFixCorrectsPixel_data()
    {
        QTest::addColumn<int>("number");
        for (int i = 0; i < int(m_states.size()); ++i)
            QTest::newRow(qPrintable(m_states[i].first)) << i;
    }
    void diagnosesEachCauseAndFixCorrectsPixel()
    {
        QFETCH(int, number);
        const QString cause = m_states[number].first.section(' ', 0, 0);
        const SceneState& state = m_states[number].second;
        const Array2D<float> error = m_fixture.values(state, View::Error);
        SeededRandom random(number);

        // Every scene also has a few pixels that are wrong for another reason, such as those on a shadow's edge.
        QStringList names;
        for (const glm::ivec2 cell :
             pickRandomCells(random, 12, [&](glm::ivec2 at) { return std::abs(error[at]) > 0; })) {
            const Probe probe = probeAt(m_fixture, state, cell);
            QVERIFY(probe.diagnosis);
            names << probe.diagnosis->name;
            if (names.back() == cause && names.count(cause) <= 4)
                QVERIFY2(mends(probe.diagnosis->remedy.value(), state, cell), qPrintable(formatProbeReport(probe)));
        }
        QVERIFY2(names.count(cause) >= 8 && !names.contains("unexplained"), qPrintable(names.join(' ')));

        for (const glm::ivec2 cell : pickRandomCells(random, 12, [&](glm::ivec2 at) { return error[at] == 0; }))
            QVERIFY(toJson(probeAt(m_fixture, state, cell))["diagnosis"].isNull());
    }

    void diagnosesDimmingAcneButNotSoftEdge()
    {
        const auto dimmedCells = [&](const SceneState& state) {
            const Array2D<float> mask = m_fixture.mask(state), error = m_fixture.values(state, View::Error);
            SeededRandom random(1);
            return pickRandomCells(
                random, 12, [&](glm::ivec2 at) { return error[at] == 0 && mask[at] > 0.55f && mask[at] < 0.9f; });
        };
        Scene ball = makeFloorScene({makeShapeObject("sphere", 4, {0, 1, 0})});
        ball.objects.erase(ball.objects.begin());
        const SceneState striped = makeSceneState(ball, "map", {"map.bias=0", "map.slope_bias=0", "map.size=256"});
        QCOMPARE(dimmedCells(striped).size(), 12U);
        for (const glm::ivec2 cell : dimmedCells(striped)) {
            const Probe probe = probeAt(m_fixture, striped, cell);
            QVERIFY2(probe.dimmed && probe.diagnosis->name == "acne", qPrintable(formatProbeReport(probe)));
            SceneState mended = striped;
            probe.diagnosis->remedy.value().applyTo(mended);
            QCOMPARE_GT(m_fixture.mask(mended)[cell], 0.95f);
        }

        const SceneState coarse = makeSceneState(cubeAtNoon(), "map", {"map.size=16"});
        QCOMPARE(dimmedCells(coarse).size(), 12U);
        for (const glm::ivec2 cell : dimmedCells(coarse))
            QVERIFY(!probeAt(m_fixture, coarse, cell).diagnosis);
    }

    void diagnosesAndFixesErrorsInRandomScenes()
    {
        const QStringList ways{"map map.size=48", "map map.size=96 map.bias=0 map.slope_bias=0",
                               "map map.size=96 map.bias=40 map.filter=nearest", "volume volume.method=zpass",
                               "planar"};
        int mended = 0;
        for (unsigned seed = 0; seed < 20; ++seed) {
            const QStringList way = ways[seed % ways.size()].split(' ');
            const SceneState state = makeSceneState(makeRandomScene(seed), way[0], way.mid(1));
            const Array2D<float> error = m_fixture.values(state, View::Error);
            SeededRandom random(seed);
            for (const glm::ivec2 cell :
                 pickRandomCells(random, 4, [&](glm::ivec2 at) { return std::abs(error[at]) > 0; })) {
                const Probe probe = probeAt(m_fixture, state, cell);
                const QByteArray text = (QString("Seed %1. ").arg(seed) + formatProbeReport(probe)).toUtf8();
                QVERIFY2(probe.diagnosis && probe.diagnosis->name != "unexplained", text);
                if (probe.diagnosis->name == "edge")
                    continue;
                QVERIFY2(mends(*probe.diagnosis->remedy, state, cell), text);
                ++mended;
            }
        }
        QCOMPARE_GT(mended, 40);
    }

    void edgeOnFacesAreDarkAndNeverWrong()
    {
        for (const double degrees : {0.0, 31.0}) {
            Scene scene = makeFloorScene(
                {makeShapeObject("cube", 2, {1, 1, 0.5}, {0, degrees, 0}), makeShapeObject("pillar", 2, {-2, 1, 1})});
            scene.lights = {{.type = Light::Type::Directional, .direction = {0, -1, 0}}};
            for (const Technique& technique : getTechniques()) {
                if (technique.capabilities.projectsSlide)
                    continue;
                const SceneState state = makeSceneState(scene, technique.id);
                const glm::ivec2 onSide = projectPointToPixel(scene, {1, 1, 1.5f});
                const Array2D<float> mask = m_fixture.mask(state);
                for (int x = -8; x <= 8; ++x)
                    QCOMPARE(mask[onSide + glm::ivec2(x, 0)], 0.f);

                const Probe probe = probeAt(m_fixture, state, onSide);
                QVERIFY(probe.isEdgeOn && !probe.diagnosis && formatProbeReport(probe).contains("Not judged"));
                const ErrorCounts counts = *m_fixture.frame(state, View::Error).images[0].error;
                QCOMPARE_GT(counts.dark, 1000U);
                QCOMPARE_LT(counts.errorFraction(), 0.02);
            }
        }
    }

    void probeErrorViewAndComparisonJudgeSamePixels()
    {
        // The light grazes the box's side, within and beyond the angle that counts as edge-on.
        for (const float tilt : {0.001f, 0.005f, 0.015f}) {
            Scene scene = makeFloorScene({makeShapeObject("cube", 3, {0, 1.5, 0})});
            scene.lights = {{.type = Light::Type::Directional, .direction = {0, -1, -tilt}}};
            const SceneState state = makeSceneState(scene, "map", {"map.size=32", "map.bias=0", "map.slope_bias=0"});
            const ViewImage errors = m_fixture.frame(state, View::Error).images[0];
            const RenderOptions comparison{.variants = {{state.technique, state.settings}},
                                           .variantSize = defaultImageSize};
            QVERIFY(m_fixture.renderer().render(state, {}, comparison).variants[0].error == errors.error);

            SeededRandom random(1);
            for (int i = 0; i < 12; ++i) {
                const glm::ivec2 pixel =
                    projectPointToPixel(scene, random.within({-1.4f, 0.1f, 1.5f}, {1.4f, 2.9f, 1.5f}));
                QCOMPARE(toJson(probeAt(m_fixture, state, pixel))["diagnosis"].isNull(), errors.values[pixel] == 0);
            }
        }
    }

    void userCodeIsReportedWithReference()
    {
        SceneState state =
            makeSceneState(makeFloorScene({makeShapeObject("cube", 2, {0, 1, 0})}), "map", {"map.filter=nearest"});
        const glm::ivec2 litTop = projectPointToPixel(state.scene, {0, 2, 0});
        for (const auto& [body, expected] :
             {std::pair("point.biased > storedDepth(point.where) ? 1.0 : 0.0", 0.f), {"-5.0", -5.f}}) {
            state.shaders["filter_nearest.glsl"] =
                QString("#include \"map_read.glsl\"\nfloat computeVisibility(MapPoint point) { return %1; }").arg(body);
            const Probe probe = probeAt(m_fixture, state, litTop);
            QCOMPARE(probe.userCode.value().returned, expected);
            QCOMPARE(probe.userCode->reference, 1.f);
            QCOMPARE(probe.diagnosis.value().name, "own-code");
            QVERIFY(!probe.diagnosis->remedy);
            const QString report = formatProbeReport(probe);
            QVERIFY2(report.contains("wrongly in shadow") && !report.contains("so lit") && !report.contains("acne"),
                     qPrintable(report));
        }

        // An edit that leaves the visibility alone keeps the technique's own account.
        state.shaders = {{"filter_nearest.glsl", "// Edited.\n" + readShaderFile("filter_nearest.glsl")}};
        const Probe probe = probeAt(m_fixture, state, litTop);
        QVERIFY(!probe.diagnosis && !probe.isDecidedByUserCode() && formatProbeReport(probe).contains("so lit"));
    }

    void peterPanningQuotesGapBetweenItsOwnDepths()
    {
        // The light enters the slab 0.4 above the floor, and leaves it 0.1 above.
        Object slab = makeShapeObject("cube", 2, {0, 0.25, 0});
        slab.scale.y = 0.15;
        Scene scene = makeFloorScene({slab});
        scene.lights = {{.type = Light::Type::Directional, .direction = {0, -1, 0}}};
        scene.camera = {.position = {0, 0.12f, 2.5f}, .target = {0, 0, 0.8f}, .nearPlane = 0.01f};
        const SceneState state =
            makeSceneState(scene, "map", {"map.width=6.4", "map.size=64", "map.bias=6", "map.filter=nearest"});

        const Probe probe = probeAt(m_fixture, state, projectPointToPixel(scene, {0, 0, 0.8f}));
        QCOMPARE(probe.diagnosis.value().name, "detached");
        QVERIFY2(probe.diagnosis->cause.contains("is 4 texel widths nearer"), qPrintable(probe.diagnosis->cause));
    }

    void lowDepthPrecisionIsFixedByNearPlane()
    {
        Scene scene = makeFloorScene({makeShapeObject("teapot", 3, {0, 0, 0})});
        scene.camera = {
            .position = {0, 200, 300}, .target = {0, 0.5f, 0}, .fov = 1, .nearPlane = 0.05f, .farPlane = 2000};
        const SceneState state = makeSceneState(scene, "volume");
        const ViewImage errors = m_fixture.frame(state, View::Error).images[0];
        QCOMPARE_GT(errors.error->errorFraction(), 0.2);

        SeededRandom random(1);
        int namedCount = 0;
        for (const glm::ivec2 pixel :
             pickRandomCells(random, 12, [&](glm::ivec2 at) { return std::abs(errors.values[at]) > 0; })) {
            const Diagnosis diagnosis = probeAt(m_fixture, state, pixel).diagnosis.value();
            if (diagnosis.name == "edge")
                continue;
            QVERIFY2(diagnosis.name == "precision" && diagnosis.cause.contains("depth precision"),
                     qPrintable(diagnosis.cause));
            SceneState fixed = state;
            diagnosis.remedy.value().applyTo(fixed);
            const ErrorCounts after = *m_fixture.frame(fixed, View::Error).images[0].error;
            QCOMPARE(fixed.technique, "volume");
            QCOMPARE_LT(after.errorFraction(), 0.02);
            QCOMPARE_GT(after.surface, errors.error->surface * 99 / 100);
            ++namedCount;
        }
        QCOMPARE_GE(namedCount, 10);
    }
};

QTEST_GUILESS_MAIN(DiagnosisTest)
#include "DiagnosisTest.moc"
