#include "renderer/io/BuiltInScenes.h"
#include "renderer/scene/ProceduralTextures.h"
#include "tests/analysis/ProbeFixture.h"

#include <glm/gtc/constants.hpp>

#include <atomic>
#include <ranges>

using namespace shadowlab;
using namespace shadowlab::test;

class PenumbraTest : public QObject {
    Q_OBJECT

    RenderFixture m_fixture;
    static constexpr float lampHeight = 10, pixelWidth = 0.015f;

    /// A thin slab whose straight edge lies under the light along z, and a camera beneath it that sees only the floor.
    static Scene edgeAt(float height, Light::Type type)
    {
        Object slab = makeShapeObject("cube", 1, {-3, height, 0});
        slab.scale = {6, 0.001, 6};
        Scene scene = makeFloorScene({slab});
        scene.lights = {{.type = type,
                         .position = {0, lampHeight, 0},
                         .direction = {0, -1, 0},
                         .fov = 90,
                         .radius = type == Light::Type::Directional ? 0.08f : 0.6f}};
        scene.camera = {.position = {0, 0.8f, 0.001f},
                        .fov = 2 * glm::degrees(std::atan(pixelWidth * defaultImageSize.y / 2 / 0.8f))};
        return scene;
    }

    /// By similar triangles.
    static float trueRadius(const Light& light, float height)
    {
        return light.radius * height / (light.type == Light::Type::Directional ? 1 : lampHeight - height);
    }

    /// The share of the light in each column of pixels.
    std::vector<float> profileOf(const SceneState& state)
    {
        const Array2D<float> mask = m_fixture.mask(state);
        std::vector<float> shares(defaultImageSize.x);
        for (int x = 0; x < defaultImageSize.x; ++x)
            for (int y = 70; y < 90; ++y)
                shares[x] += mask[{x, y}] / 20;
        return shares;
    }

    /// A disc of radius r that a straight edge cuts gives ∫ s (1 − s) dx = 128 r / (45 π²).
    float measuredRadius(const SceneState& state)
    {
        float sum = 0;
        for (const float share : profileOf(state))
            sum += share * (1 - share) * pixelWidth;
        return sum / (128 / (45 * glm::pi<float>() * glm::pi<float>()));
    }

    ErrorCounts errorOf(const SceneState& state) { return *m_fixture.frame(state, View::Error).images[0].error; }

private slots:
    void visibilityMatchesCircularSegmentArea()
    {
        for (const Light::Type type : {Light::Type::Point, Light::Type::Directional}) {
            const Scene scene = edgeAt(4, type);
            const std::vector<float> shares = profileOf(makeSceneState(scene, "raytrace"));
            for (int x = 0; x < defaultImageSize.x; ++x) {
                const float place = (float(x) + 0.5f - defaultImageSize.x / 2.f) * pixelWidth;
                const float cut = std::clamp(place / trueRadius(scene.lights[0], 4), -1.f, 1.f);
                const float seen = 0.5f + (cut * std::sqrt(1 - cut * cut) + std::asin(cut)) / glm::pi<float>();
                QCOMPARE_LT(std::abs(shares[x] - seen), 0.02f);
            }
        }
    }

    void earlyOutSkipsNoOccludedRay()
    {
        int spared = 0;
        for (unsigned seed = 0; seed < 40; ++seed) {
            const Scene scene = makeRandomScene(seed);
            Light light = scene.lights[0];
            light.radius = light.type == Light::Type::Directional ? 0.15f : 1.5f;
            const std::shared_ptr<const RayScene> rays = RayTracer().prepare(scene);
            SeededRandom random(seed);
            for (int sample = 0; sample < 500; ++sample) {
                const glm::vec2 place = random.within(glm::vec3(0), glm::vec3(1));
                const std::optional<Hit> hit = rays->firstSurface(scene.camera.viewpoint(1).rayThrough(place));
                if (!hit || !rays->isTriviallyUnoccluded(*hit, light))
                    continue;
                ++spared;
                const auto [origin, toCentre] = rays->makeShadowRayIfFacing(*hit, light).value();
                const float radius =
                    light.radius * (light.type == Light::Type::Directional ? glm::length(toCentre) : 1);
                for (int step = 0; step < 24; ++step) {
                    const glm::vec3 toRim =
                        glm::normalize(glm::cross(toCentre, random.within(glm::vec3(-1), glm::vec3(1))));
                    QCOMPARE_GT(glm::dot(toCentre + radius * toRim, hit->normal), 0);
                    QVERIFY(!rays->firstCaster({origin, toCentre + radius * toRim}));
                }
            }
        }
        QCOMPARE_GT(spared, 1000);
    }

    void rayPacketsMatchSingleRays()
    {
        int blocked = 0;
        for (unsigned seed = 0; seed < 20; ++seed) {
            Scene scene = makeRandomScene(seed);
            if (seed % 2 == 0) {
                scene.objects.push_back(makeShapeObject("plane", 8, {0, 2, 0}));
                scene.objects.back().finish.texture = {"lattice", builtInPattern("lattice")};
            }
            const std::shared_ptr<const RayScene> rays = RayTracer().prepare(scene);
            SeededRandom random(seed);
            // They run in all directions, and the last packet is not full.
            std::vector<Segment> segments(203);
            for (Segment& segment : segments)
                segment = {random.within({-4, 1, -4}, {4, 5, 4}), random.within(glm::vec3(-9), glm::vec3(9))};
            for (const auto& [segment, hit, clear] :
                 std::views::zip(segments, rays->firstSurfaces(segments), rays->testUnoccluded(segments))) {
                const std::optional<Hit> alone = rays->firstSurface(segment);
                QCOMPARE(hit.has_value(), alone.has_value());
                QVERIFY(!hit || glm::distance(hit->position, alone->position) < 1e-3f);
                QCOMPARE(bool(clear), !rays->firstCaster(segment));
                blocked += int(!clear);
            }
        }
        QCOMPARE_GT(blocked, 100);
    }

    void pcssPenumbraWidensWithDistance_data()
    {
        QTest::addColumn<int>("type");
        QTest::addColumn<QString>("setting");
        QTest::newRow("point") << int(Light::Type::Point) << "map.cube=off";
        QTest::newRow("linear") << int(Light::Type::Point) << "map.linear=true";
        QTest::newRow("cube") << int(Light::Type::Point) << "map.cube=on";
        QTest::newRow("spot") << int(Light::Type::Spot) << "map.cube=off";
        QTest::newRow("sun") << int(Light::Type::Directional) << "map.cascades=1";
        QTest::newRow("cascades") << int(Light::Type::Directional) << "map.cascades=2";
    }
    void pcssPenumbraWidensWithDistance()
    {
        QFETCH(int, type);
        QFETCH(QString, setting);
        for (const float height : {1.f, 2.f, 4.f}) {
            const Scene scene = edgeAt(height, Light::Type(type));
            const float radius = measuredRadius(makeSceneState(scene, "map", {"map.filter=pcss", setting}));
            const float expected = trueRadius(scene.lights[0], height);
            QVERIFY2(std::abs(radius / expected - 1) < 0.12f,
                     qPrintable(QString("%1 for %2").arg(radius).arg(expected)));
        }
    }

    void pcssErrorIsBelowFixedKernels()
    {
        const SceneState state = withSettings(builtInScene("penumbra"), {"map.size=256"});
        const ErrorCounts pcss = errorOf(state);
        QCOMPARE_GT(pcss.penumbra, 500U);
        for (const char* kernel : {"map.kernel=1", "map.kernel=9", "map.kernel=21"}) {
            const ErrorCounts fixed = errorOf(withSettings(state, {"map.filter=poisson", kernel}));
            QCOMPARE_LT(pcss.visibilityErrorSum, fixed.visibilityErrorSum);
            QCOMPARE_LT(pcss.errorFraction(), fixed.errorFraction());
        }
        QCOMPARE_LT(errorOf(makeSceneState(state.scene, "raytrace")).visibilityErrorSum, 10);
    }

    void probeReportsBlockerAndVisibility()
    {
        const Scene scene = edgeAt(4, Light::Type::Point);
        const glm::ivec2 cell = defaultImageSize / 2 + glm::ivec2(6, 0);
        const Probe soft = probeAt(m_fixture, makeSceneState(scene, "map", {"map.filter=pcss"}), cell);
        QCOMPARE_LT(std::abs(soft.find<ShadowMapProbe>()->filter->penumbra->blocker -
                             6 * soft.find<ShadowMapProbe>()->filter->penumbra->receiver / lampHeight),
                    0.2f);
        QVERIFY(!soft.diagnosis);
        const Probe hard = probeAt(m_fixture, makeSceneState(scene, "volume"), cell);
        QCOMPARE_LT(std::abs(hard.groundTruthVisibility - 0.65f), 0.05f);
        QCOMPARE(hard.diagnosis.value().name, "penumbra");
    }

    void progressiveSamplingConvergesAndStops()
    {
        const SceneState state = makeSceneState(builtInScene("penumbra").scene, "raytrace");
        const Array2D<glm::u8vec4> atOnce = m_fixture.renderImage(state);
        m_fixture.renderer().caches().byType.clear();
        const auto asked = std::make_shared<std::atomic_int>(0);
        m_fixture.renderer().traceInBackground([asked] { ++*asked; });

        QCOMPARE_GT(countDifferentPixels(m_fixture.renderImage(state), atOnce, 4), 100);
        for (int frames = 1; frames == *asked && frames < 100; ++frames)
            m_fixture.frame(state);
        const int instalments = *asked;
        QVERIFY(instalments > 3 && instalments < 20);
        QCOMPARE(countDifferentPixels(m_fixture.renderImage(state), atOnce), 0);
        QCOMPARE(int(*asked), instalments);
    }
};

QTEST_GUILESS_MAIN(PenumbraTest)
#include "PenumbraTest.moc"
