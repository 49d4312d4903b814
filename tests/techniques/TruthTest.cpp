// Every technique against shadows whose shape is known, and against rays.

#include "renderer/io/BuiltInScenes.h"
#include "tests/support/Checks.h"
#include "tests/support/Scenes.h"
#include "tests/techniques/EdgeCaseScenes.h"

using namespace shadowlab;
using namespace shadowlab::test;

namespace {

/// A technique, then its settings.
const std::vector<QStringList> exactConfigurations{
    {"planar"}, {"volume"}, {"volume", "volume.method=zfail"}, {"raytrace"}};

SceneState makeConfiguredState(const Scene& scene, const QStringList& way)
{
    return makeSceneState(scene, way.front(), way.mid(1));
}

/// The floor's pixels by a formula. The camera is low and the casters are high, so that it sees nothing else.
Array2D<Expected> computeAnalyticFloor(const Scene& scene, const std::function<bool(glm::vec3)>& isDark)
{
    const ViewProjection camera = scene.camera.viewpoint(float(defaultImageSize.x) / float(defaultImageSize.y));
    Array2D<Expected> truth(defaultImageSize);
    for (glm::ivec2 at(0); at.y < defaultImageSize.y; ++at.y) {
        for (at.x = 0; at.x < defaultImageSize.x; ++at.x) {
            const Segment ray = camera.rayThrough((glm::vec2(at) + 0.5f) / glm::vec2(defaultImageSize));
            truth[at] = isDark(ray.at(-ray.origin.y / ray.direction.y)) ? Expected::Dark : Expected::Lit;
        }
    }
    return truth;
}

Scene makeAnalyticScene(const Object& caster, const Light& light)
{
    Scene scene = makeFloorScene({caster});
    scene.camera = {.position = {0, 3, 0.5f}, .fov = 80};
    scene.lights = {light};
    return scene;
}

} // namespace

class TruthTest : public QObject {
    Q_OBJECT

    RenderFixture m_fixture;

    void verifyFormula(const Scene& scene, const std::function<bool(glm::vec3)>& isDark)
    {
        const Array2D<Expected> truth = computeAnalyticFloor(scene, isDark);
        for (const QStringList& way : exactConfigurations + std::vector<QStringList>{{"map"}}) {
            const Errors errors = countMaskErrors(m_fixture.mask(makeConfiguredState(scene, way)), truth);
            QVERIFY(errors.dark > 1000 && errors.lit > 1000);
            QVERIFY2(errors.wrong() == 0, way.join(' ').toUtf8() + ": " + errors.text());
        }
    }

    /// A map's bias lets light into the first few texels behind a caster, so it is allowed a share of the shadow.
    void verifyAgainstRays(const Scene& scene)
    {
        for (const QStringList& way : exactConfigurations) {
            const Errors errors = countMaskErrors(m_fixture, makeConfiguredState(scene, way));
            QVERIFY2(errors.wrong() <= 3, way.join(' ').toUtf8() + ": " + errors.text());
        }
        const Errors errors = countMaskErrors(m_fixture, makeSceneState(scene, "map"));
        QVERIFY(errors.lit + errors.dark > 1000);
        QVERIFY2(errors.wronglyDark <= 3 && errors.wronglyLit <= 3 + errors.dark / 200, "map: " + errors.text());
    }

private slots:
    void pointLightScalesSquareShadow()
    {
        Object square = makeShapeObject("plane", 1, {0, 4, 0});
        square.casts = true;
        // Half-way to the floor, so twice the size.
        verifyFormula(makeAnalyticScene(square, {.position = {0, 8, 0}}),
                      [](glm::vec3 at) { return std::max(std::abs(at.x), std::abs(at.z)) < 1; });
    }

    void pointLightCastsSphereAsDisk()
    {
        // The cone's half-angle has a sine of 1/5, and its tip is 10 above the floor.
        verifyFormula(makeAnalyticScene(makeShapeObject("sphere", 2, {0, 5, 0}), {.position = {0, 10, 0}}),
                      [](glm::vec3 at) { return glm::length(at) < 10 / std::sqrt(24.f); });
    }

    void directionalLightCastsSphereAsEllipse()
    {
        const Light sun{.type = Light::Type::Directional, .direction = {1, -1, 0}};
        verifyFormula(makeAnalyticScene(makeShapeObject("sphere", 2, {-5, 5, 0}), sun),
                      [](glm::vec3 at) { return at.x * at.x / 2 + at.z * at.z < 1; });
    }

    void spotLightLeavesLitRing()
    {
        const Light spot{.type = Light::Type::Spot, .position = {0, 10, 0}, .fov = 24};
        verifyFormula(makeAnalyticScene(makeShapeObject("sphere", 1, {0, 5, 0}), spot), [](glm::vec3 at) {
            return glm::length(at) < 10 / std::sqrt(99.f) || glm::length(at) > 10 * std::tan(glm::radians(12.f));
        });
    }

    void matchesRaysInEdgeCaseScene_data()
    {
        QTest::addColumn<QString>("name");
        for (const auto& [name, scene] : getEdgeCaseScenes())
            QTest::newRow(qPrintable(name)) << name;
    }
    void matchesRaysInEdgeCaseScene()
    {
        QFETCH(QString, name);
        verifyAgainstRays(getEdgeCaseScenes().at(name));
    }

    void matchesRaysInRandomScene_data()
    {
        QTest::addColumn<unsigned>("seed");
        for (unsigned seed = 6; seed < 46; ++seed)
            QTest::addRow("%u", seed) << seed;
    }
    void matchesRaysInRandomScene()
    {
        QFETCH(unsigned, seed);
        verifyAgainstRays(makeRandomScene(seed));
    }

    void builtInScenesMatchGroundTruth()
    {
        // Two are about volumes that differ from the true shadow, and the third is not meant to have hard edges.
        const QStringList inexact{"shadow-model", "short-extrusion", "penumbra"};
        for (const BuiltInScene& scene : builtInScenes()) {
            const Errors errors = countMaskErrors(m_fixture, builtInScene(scene.id));
            QVERIFY2(errors.dark > 100 && errors.lit > 100, qPrintable(scene.id));
            QVERIFY2(inexact.contains(scene.id) || errors.wrong() <= 10, scene.id.toUtf8() + ": " + errors.text());
        }
    }

    void alphaTestShapesShadows()
    {
        const Scene fence = builtInScene("fence").scene;
        for (const char* technique : {"map", "planar", "raytrace"})
            VERIFY_AT_MOST_WRONG(countMaskErrors(m_fixture, makeSceneState(fence, technique)), 5);
        QVERIFY(countMaskErrors(m_fixture, makeSceneState(fence, "volume")).wronglyDark > 1000);
        QVERIFY(buildFramePlan(makeSceneState(fence, "volume")).notes.join(' ').contains("cannot follow cut-outs"));
    }

    void fourLightsCastSeparateShadows()
    {
        Scene scene = builtInScene("coloured-lights").scene;
        scene.lights.push_back(
            {.type = Light::Type::Directional, .direction = {0.2f, -1, 0.5f}, .color = glm::vec3(0.2f)});
        // Planar shadows cannot shadow the caster itself, so it is not shown.
        scene.objects[1].visible = false;
        const Array2D<glm::u8vec4> traced = m_fixture.renderImage(makeSceneState(scene, "raytrace"));
        QVERIFY(countDifferentPixels(
                    traced, m_fixture.renderImage(makeSceneState(scene, "raytrace", {"shadows=false"})), 8) > 3000);
        for (const char* technique : {"volume", "planar"})
            QCOMPARE_LT(countDifferentPixels(traced, m_fixture.renderImage(makeSceneState(scene, technique)), 3), 30);
        QCOMPARE_LT(countDifferentPixels(
                        traced, m_fixture.renderImage(makeSceneState(scene, "map", {"map.filter=nearest"})), 3),
                    200);
    }

    void emptySceneShowsBackground()
    {
        Scene scene = makeFloorScene({});
        scene.objects.clear();
        scene.background = {0, 0, 1};
        const Array2D<glm::u8vec4> blue(defaultImageSize, {0, 0, 255, 255});
        for (const char* technique : {"planar", "map", "projector", "volume", "raytrace"})
            QCOMPARE(countDifferentPixels(
                         m_fixture.renderImage(makeSceneState(scene, technique, {"projector.density=0"})), blue),
                     0);
    }
};

QTEST_GUILESS_MAIN(TruthTest)
#include "TruthTest.moc"
