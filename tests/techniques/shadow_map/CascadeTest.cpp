#include "renderer/io/BuiltInScenes.h"
#include "renderer/techniques/shadow_map/Cascades.h"
#include "tests/analysis/ProbeFixture.h"

using namespace shadowlab;
using namespace shadowlab::test;

class CascadeTest : public QObject {
    Q_OBJECT

    RenderFixture m_fixture;
    SceneState m_road = builtInScene("road");

    static LightFrustum frustumOf(const SceneState& state)
    {
        return buildFramePlan(state).findData<ShadowMap>()->frustum;
    }

private slots:
    void autoUsesCascadesOnlyForLargeScenes()
    {
        QCOMPARE(collectPassIds(buildFramePlan(m_road).passes).join(' '),
                 "depth-map-cascade-1 depth-map-cascade-2 depth-map-cascade-3 depth-map-cascade-4 compare");
        QCOMPARE(frustumOf(makeSceneState(builtInScene("track").scene, "map")).faces(), 4);
        QCOMPARE(frustumOf(builtInScene("bleeding")).faces(), 1);
        QCOMPARE(frustumOf(withSettings(builtInScene("teapot"), {"map.cascades=4"})).faces(), 1);
    }

    void moreCascadesReduceError()
    {
        const auto wrongWith = [&](const QString& count) {
            return countMaskErrors(m_fixture.mask(withSettings(m_road, {"map.cascades=" + count})),
                                   traceReferenceVisibility(m_road.scene, defaultImageSize), 0)
                .wrong();
        };
        QCOMPARE_LT(wrongWith("2"), wrongWith("1"));
        QCOMPARE_LT(wrongWith("4"), wrongWith("2"));
        QCOMPARE_LT(wrongWith("4"), wrongWith("1") / 3);
        for (const char* way : {"map.filter=hardware", "map.filter=nearest", "map.bits=packed", "map.route=view"})
            VERIFY_AT_MOST_WRONG(countMaskErrors(m_fixture, withSettings(m_road, {way})), 3);
    }

    void everyCascadeCountMatchesGroundTruth()
    {
        for (unsigned seed = 0; seed < 9; ++seed) {
            SeededRandom random(seed);
            SceneState state = withSettings(builtInScene("kernel"), {"map.filter=hardware", "map.size=1024",
                                                                     QString("map.cascades=%1").arg(2 + seed % 3)});
            state.scene.lights = {
                {.type = Light::Type::Directional, .direction = random.within({-1, -1.5f, -1}, {1, -0.5f, 1})}};
            state.scene.camera.position = random.within({-6, 2.2f, -6}, {6, 6, 6});
            VERIFY_AT_MOST_WRONG(countMaskErrors(m_fixture, state), 3);
        }
    }

    void splitSchemeBlendsUniformAndLogarithmic()
    {
        const std::vector<Cascade> even = frustumOf(withSettings(m_road, {"map.split=0"})).cascades;
        const std::vector<Cascade> ratios = frustumOf(withSettings(m_road, {"map.split=1"})).cascades;
        for (int i = 1; i < 4; ++i) {
            QCOMPARE(even[i].from, even[i - 1].to);
            QCOMPARE_LT(std::abs((even[i].to - even[i].from) / (even[0].to - even[0].from) - 1), 1e-3f);
            QCOMPARE_LT(std::abs((ratios[i].to / ratios[i].from) / (ratios[0].to / ratios[0].from) - 1), 1e-3f);
        }
    }

    void snappingStabilizesTexels()
    {
        // Where a point of the world lies within its texel.
        const auto drift = [&](const QString& snap) {
            SceneState state = withSettings(m_road, {"map.snap=" + snap});
            const auto texels = [&] {
                return 1024.f * glm::vec2(projectPoint(buildFramePlan(state).findData<ShadowMap>()->textureFromWorld(),
                                                       {0, 0, 0}));
            };
            const glm::vec2 first = texels();
            float most = 0;
            for (int i = 0; i < 5; ++i) {
                state.scene.camera.pan({0.003f, 0.001f});
                state.scene.camera.orbit({1, 0});
                most = std::max(most, glm::length(texels() - first - glm::round(texels() - first)));
            }
            return most;
        };
        QCOMPARE_LT(drift("true"), 0.02f);
        QCOMPARE_GT(drift("false"), 0.2f);
    }

    void probeAndTintSelectSameCascade()
    {
        const SceneState tinted = withSettings(m_road, {"map.tint=true", "map.filter=nearest"});
        const Array2D<glm::u8vec4> image = m_fixture.renderImage(tinted);
        const LightFrustum frustum = frustumOf(tinted);
        for (int cascade = 0; cascade < 3; ++cascade) {
            const Cascade& slice = frustum.cascades[cascade];
            const glm::ivec2 cell =
                projectPointToPixel(tinted.scene, {0, 0.03f, 7 - glm::mix(slice.from, slice.to, 0.4f)});
            const Probe probe = probeAt(m_fixture, tinted, cell);
            QCOMPARE(probe.find<ShadowMapProbe>()->cascade, cascade);
            QCOMPARE(selectCascade(frustum, probe.position), cascade);
            QCOMPARE(probe.lit, probe.find<ShadowMapProbe>()->taps[0].lit);
            // The road is grey, and the first three tints are red, green and blue.
            QCOMPARE_GT(image[cell][cascade], 1.4 * image[cell][(cascade + 2) % 3]);
        }
    }

    void depthViewShowsEachCascade()
    {
        const SceneState state = withSettings(m_road, {"map.size=128"});
        for (int steps = 0; steps <= 4; ++steps) {
            const Array2D<float> depths = m_fixture.values(withPassCursor(state, steps), View::Depth);
            QCOMPARE(depths.size, glm::ivec2(256));
            std::array<bool, 4> filled{};
            for (glm::ivec2 at(0); at.y < 256; ++at.y)
                for (at.x = 0; at.x < 256; ++at.x)
                    filled[at.x / 128 + 2 * (1 - at.y / 128)] |= depths[at] < 1;
            for (int cascade = 0; cascade < 4; ++cascade)
                QCOMPARE(filled[cascade], cascade < steps);
        }
    }
};

QTEST_GUILESS_MAIN(CascadeTest)
#include "CascadeTest.moc"
