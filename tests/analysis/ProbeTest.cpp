#include "renderer/gl/ShaderSource.h"
#include "renderer/io/BuiltInScenes.h"
#include "tests/analysis/ProbeFixture.h"

#include <QJsonArray>
#include <QJsonObject>

using namespace shadowlab;
using namespace shadowlab::test;

class ProbeTest : public QObject {
    Q_OBJECT

    RenderFixture m_fixture;

    static int sumOf(const VolumeProbe& reading)
    {
        int sum = 0;
        for (const Crossing& crossing : reading.crossings)
            sum += crossing.delta;
        return sum;
    }

    Probe probeOfPoint(const SceneState& state, glm::vec3 point)
    {
        return probeAt(m_fixture, state, projectPointToPixel(state.scene, point));
    }

private slots:
    void pixelRoundTripsThroughProbePoint()
    {
        for (unsigned seed = 0; seed < 10; ++seed) {
            const Scene scene = makeScaledScene(makeRandomScene(seed), seed % 2 ? 1 : 1000);
            const glm::ivec2 size(1920, 1080);
            SeededRandom random(seed);
            for (int i = 0; i < 500; ++i) {
                const glm::ivec2 pixel(random.below(size.x), random.below(size.y));
                const glm::vec3 pin = unprojectPixel(*m_fixture.renderer().caches().rays, scene, size, pixel);
                QVERIFY(projectToPixel(scene.camera.viewpoint(16.f / 9), size, pin) == pixel);
            }
        }
    }

    void matchesMaskAndDiagnosesOnlyErrors_data()
    {
        QTest::addColumn<QString>("technique");
        QTest::addColumn<QStringList>("settings");
        for (const QString way :
             {"map map.size=128", "map map.size=64 map.filter=nearest map.bias=0", "map map.size=64 map.cube=on",
              "map map.size=64 map.bits=packed map.linear=true map.route=view",
              "projector map.size=64 projector.planes=2",
              "projector map.size=64 projector.planes=0 projector.packed=true", "volume", "planar", "raytrace"})
            QTest::newRow(qPrintable(way)) << way.section(' ', 0, 0) << way.split(' ').mid(1);
    }
    void matchesMaskAndDiagnosesOnlyErrors()
    {
        QFETCH(QString, technique);
        QFETCH(QStringList, settings);
        for (unsigned seed = 0; seed < 5; ++seed) {
            const SceneState state = makeSceneState(makeRandomScene(seed), technique, settings);
            const Array2D<float> mask = m_fixture.mask(state), error = m_fixture.values(state, View::Error);
            SeededRandom random(seed);
            for (const glm::ivec2 cell : tellingCells(random, mask, 16)) {
                const Probe probe = probeAt(m_fixture, state, cell);
                QCOMPARE(probe.surface, !std::isnan(mask[cell]));
                QCOMPARE(probe.lit, mask[cell] >= 0.5f);
                QCOMPARE(toJson(probe)["diagnosis"].isString(), std::abs(error[cell]) > 0);
                if (!probe.find<ShadowMapProbe>() || !probe.find<ShadowMapProbe>()->onMap || !probe.facesLight ||
                    !probe.isInSpotCone)
                    continue;
                float share = 0;
                for (const Tap& tap : probe.find<ShadowMapProbe>()->taps)
                    share += tap.lit ? tap.weight : 0;
                QVERIFY2(std::abs(share - mask[cell]) < 0.02f, qPrintable(formatProbeReport(probe)));
            }
        }
    }

    void depthsMatchViews()
    {
        const SceneState state = withSettings(builtInScene("teapot"), {"map.size=128"});
        const Array2D<float> range = m_fixture.values(state, View::Range),
                             projected = m_fixture.values(state, View::Projected);
        const Array2D<float> map =
            m_fixture.renderer()
                .render(state, {{.view = View::Depth, .maxSize = defaultImageSize, .usesNativeSize = true}})
                .images[0]
                .values;
        SeededRandom random(1);
        const auto cells = pickRandomCells(random, 40, [&](glm::ivec2 at) { return projected[at] < 1; });
        QCOMPARE(cells.size(), 40U);
        for (const glm::ivec2 cell : cells) {
            const ShadowMapProbe reading = *probeAt(m_fixture, state, cell).find<ShadowMapProbe>();
            QCOMPARE(reading.fragmentDepth, range[cell]);
            QCOMPARE(reading.storedDepth, projected[cell]);
            QCOMPARE(reading.storedDepth, map[reading.texel]);
            QCOMPARE((reading.neighbours[{3, 1}]), map[reading.texel + glm::ivec2(1, -1)]);
        }
    }

    void footprintAndOccluderLieOnTexelRay()
    {
        const Probe probe =
            probeOfPoint(makeSceneState(cubeAtNoon(), "map", {"map.size=16", "map.width=4"}), {0.3f, 0, 0.3f});
        const Bounds footprint = Bounds::around(probe.find<ShadowMapProbe>()->footprint);
        QCOMPARE_LT(glm::distance(footprint.size(), glm::vec3(0.25f, 0, 0.25f)), 1e-4f);
        QCOMPARE_LT(footprint.distanceTo(probe.position), 1e-4f);
        QCOMPARE(probe.find<ShadowMapProbe>()->occluder->name, "cube");
        QCOMPARE_LT(
            glm::distance(probe.find<ShadowMapProbe>()->occluder->position, footprint.centre() + glm::vec3(0, 4, 0)),
            1e-4f);
    }

    void formatsComparisonWithEnoughDigits()
    {
        ShadowMapProbe probe;
        probe.fragmentDepth = 0.6412f;
        probe.biasedDepth = 0.6407f;
        QCOMPARE(probe.formatComparison(0.5873f), "0.6412 − 0.0005 > 0.5873, so in shadow");
        probe.fragmentDepth = probe.biasedDepth = 0.5f;
        QCOMPARE(probe.formatComparison(0.50002f), "0.500000 − 0.000000 ≤ 0.500020, so lit");
    }

    void crossingsSumToStencilAtEveryPass()
    {
        int counted = 0;
        for (unsigned seed = 0; seed < 16; ++seed) {
            SceneState state = makeSceneState(makeRandomScene(seed), "volume",
                                              {seed % 2 ? "volume.method=zfail" : "volume.method=zpass"});
            state.scene.lights.resize(1);
            if (seed % 4 > 1)
                state.pass = QString(seed % 8 > 3 ? "front-faces" : "back-faces");
            state.passFraction = seed > 8 ? 0.6f : 1;
            const Array2D<float> stencil = m_fixture.values(state, View::Stencil);
            SeededRandom random(seed);
            for (const glm::ivec2 cell : tellingCells(random, stencil, 24)) {
                const VolumeProbe reading = *probeAt(m_fixture, state, cell).find<VolumeProbe>();
                QCOMPARE(reading.stencil, int(stencil[cell]));
                QCOMPARE(sumOf(reading), reading.stencil);
                QVERIFY(std::ranges::is_sorted(reading.crossings, {}, &Crossing::distance));
                counted += reading.stencil != 0;
            }
        }
        QCOMPARE_GT(counted, 50);
    }

    void extrusionMatchesShaderOrReportsMismatch()
    {
        const SceneState toFloor =
            makeSceneState(makeFloorScene({makeShapeObject("cube", 2, {0, 2, 0})}), "volume", {"volume.method=zfail"});
        SceneState byLength = toFloor, toInfinity = toFloor;
        byLength.scene.objects[1].extrusion = 3;
        toInfinity.scene.lights[0].position.y = 2.5f;
        const auto countMisread = [&](const SceneState& state) {
            const Array2D<float> stencil = m_fixture.values(state, View::Stencil);
            SeededRandom random(1);
            int misread = 0;
            for (const glm::ivec2 cell : tellingCells(random, stencil, 24)) {
                const Probe probe = probeAt(m_fixture, state, cell);
                misread += sumOf(*probe.find<VolumeProbe>()) != int(stencil[cell]);
                if (formatProbeReport(probe).contains("misses faces") !=
                    (sumOf(*probe.find<VolumeProbe>()) != int(stencil[cell])))
                    return -1;
            }
            return misread;
        };
        for (const SceneState& state : {toFloor, byLength, toInfinity})
            QCOMPARE(countMisread(state), 0);

        SceneState edited = toFloor;
        edited.shaders["volume.vert"] =
            readShaderFile("volume.vert").replace("- lightPosition.xyz", "- lightPosition.zyx");
        QCOMPARE_GT(countMisread(edited), 0);
    }

    void crossingsSumToStencilOnEdges()
    {
        // Seen head-on, with an odd width, the cube's nearest upright edge and its volume's are the middle column.
        Scene scene = cubeAtNoon();
        scene.objects[1].rotate.y = 45;
        const glm::ivec2 size(61, 41);
        for (const char* method : {"volume.method=zpass", "volume.method=zfail"}) {
            SceneState state = makeSceneState(scene, "volume", {method});
            for (int y = 0; y < size.y; ++y) {
                state.probe = unprojectPixel(*m_fixture.renderer().caches().rays, scene, size, {30, y});
                const Frame frame = m_fixture.frame(state, View::Stencil, size);
                QCOMPARE(sumOf(*frame.probe->find<VolumeProbe>()), int(frame.images[0].values[flipRow({30, y}, size)]));
            }
        }
    }

    void crossingsMatchRayIntersections()
    {
        // Behind the cube's shadow, the ray has gone in at z = 1 and out at z = −1.
        const Probe probe =
            probeOfPoint(makeSceneState(cubeAtNoon(), "volume", {"volume.method=zpass"}), {0.2f, 0, -3});
        const std::vector<Crossing>& crossings = probe.find<VolumeProbe>()->crossings;
        QCOMPARE(crossings.size(), 2U);
        for (const int i : {0, 1}) {
            QCOMPARE_LT(std::abs(crossings[i].distance / probe.distance - (8 + 2 * i) / (9 - probe.position.z)), 1e-3f);
            QCOMPARE(crossings[i].facesEye, i == 0);
            QCOMPARE(crossings[i].delta, 1 - 2 * i);
            QCOMPARE(crossings[i].caster, "cube");
        }
        QCOMPARE(toJson(probe)["volume"].toObject()["crossings"].toArray()[1].toObject()["delta"].toInt(), -1);
    }

    void readsFirstLightStencilWithSeveralLights()
    {
        SceneState state = makeSceneState(cubeAtNoon(), "volume");
        state.scene.lights.push_back({.position = {9, 4, 0}});
        const Probe probe = probeOfPoint(state, {0, 0, 0});
        QCOMPARE(probe.find<VolumeProbe>()->stencil, 1);
        QCOMPARE(sumOf(*probe.find<VolumeProbe>()), 1);
    }

    void planarMatrixProjectsCasterOntoPoint()
    {
        for (const char* projection : {"planar.projection=exact", "planar.projection=parallel"}) {
            SceneState state = makeSceneState(cubeAtNoon(), "planar", {projection});
            state.scene.lights = {{.position = {-3, 9, 0}}};
            const Probe probe = probeOfPoint(state, {1.5f, 0, 0.2f});
            QVERIFY(!probe.lit && probe.find<PlanarProbe>()->caster);
            QCOMPARE_LT(state.scene.objects[1].bounds(0).distanceTo(probe.find<PlanarProbe>()->caster->position),
                        1e-4f);
            QCOMPARE_LT(
                glm::distance(glm::vec3(probe.find<PlanarProbe>()->projected) / probe.find<PlanarProbe>()->projected.w,
                              probe.position),
                1e-3f);
        }
    }

    void followsCurrentPass()
    {
        const SceneState state = makeSceneState(cubeAtNoon(), "map", {"map.size=64"});
        QCOMPARE(probeOfPoint(withPassCursor(state, 0), {0, 0, 0}).find<ShadowMapProbe>()->storedDepth, 1.f);
        const ShadowMapProbe filled = *probeOfPoint(withPassCursor(state, 1), {0, 0, 0}).find<ShadowMapProbe>();
        QVERIFY(filled.storedDepth < 1 && !filled.compared);
    }

    void reportsHiddenOrOffscreenPoint()
    {
        SceneState state = makeSceneState(cubeAtNoon(), "map", {"map.size=64"});
        state.probe = {0, 3, -1};
        const Probe hidden = *m_fixture.frame(state).probe;
        QVERIFY(hidden.sight == Probe::Sight::Hidden && hidden.occluderName == "cube" && !hidden.surface);
        state.probe = {0, 0, 20};
        QVERIFY(m_fixture.frame(state).probe->sight == Probe::Sight::OutsideView);
    }

    void probePreservesImageAndCachedPasses()
    {
        for (const char* technique : {"volume", "projector"}) {
            SceneState state = makeSceneState(cubeAtNoon(), technique, {"map.size=64", "projector.planes=4"});
            probeAt(m_fixture, state, {9, 9});
            const Frame moved = m_fixture.frame(pinnedAt(m_fixture, state, {10, 9}));
            QVERIFY(moved.reused.contains(moved.plan.passes.back().id));

            state.scene.camera.position.x += 1;
            const Array2D<Rgba> pinned = m_fixture.renderImage(pinnedAt(m_fixture, state, {9, 9}));
            QCOMPARE(countDifferentPixels(pinned, m_fixture.renderImage(state)), 0);
        }
    }
};

QTEST_GUILESS_MAIN(ProbeTest)
#include "ProbeTest.moc"
