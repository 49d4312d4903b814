#include "renderer/io/BuiltInScenes.h"
#include "tests/support/Checks.h"
#include "tests/support/Scenes.h"

#include <set>

using namespace shadowlab;
using namespace shadowlab::test;

class MapTest : public QObject {
    Q_OBJECT

    RenderFixture m_fixture;
    SceneState m_teapot = builtInScene("teapot");

    Errors teapotErrors(const QStringList& settings)
    {
        return countMaskErrors(m_fixture, withSettings(m_teapot, settings));
    }

private slots:
    void formatsAboveEightBitsMatchGroundTruth_data()
    {
        QTest::addColumn<QString>("scene");
        QTest::addColumn<QStringList>("settings");
        for (const char* scene : {"teapot", "lamp", "moving"})
            for (const QString bits : {"16", "24", "32", "packed"})
                for (const QString way : {"map.filter=hardware", "map.filter=nearest", "map.linear=true"})
                    QTest::newRow(qPrintable(QStringList({scene, bits, way}).join(' ')))
                        << scene << QStringList{"map.bits=" + bits, "map.size=512", way};
    }
    void formatsAboveEightBitsMatchGroundTruth()
    {
        QFETCH(QString, scene);
        QFETCH(QStringList, settings);
        VERIFY_AT_MOST_WRONG(countMaskErrors(m_fixture, makeSceneState(builtInScene(scene).scene, "map", settings)), 5);
    }

    void defaultBiasAvoidsAcneAtAnySize()
    {
        // Nothing can shadow a lone ball's lit side but the ball's own texels.
        Scene scene = makeFloorScene({makeShapeObject("sphere", 5, {0, 1, 0})});
        scene.objects.erase(scene.objects.begin());
        for (const QString size : {"32", "128", "1024", "2048"})
            for (const char* way : {"map.filter=hardware", "map.filter=nearest", "map.bits=packed"})
                VERIFY_AT_MOST_WRONG(
                    countMaskErrors(m_fixture, makeSceneState(scene, "map", {"map.size=" + size, way})), 0);
    }

    void biasTradesAcneForPeterPanning()
    {
        QCOMPARE_GT(teapotErrors({"map.bias=0", "map.slope_bias=0", "map.filter=nearest"}).wronglyDark, 500);
        const Errors detached = teapotErrors({"map.size=256", "map.bias=100"});
        QVERIFY2(detached.wronglyLit > 20 && detached.wronglyDark == 0, detached.text());
    }

    void eightBitsCauseBandingAndAcne()
    {
        const Array2D<float> depths = m_fixture.values(withSettings(m_teapot, {"map.bits=8"}), View::Depth);
        for (const float depth : std::set(depths.cells.begin(), depths.cells.end()))
            QCOMPARE_LT(std::abs(255 * depth - std::round(255 * depth)), 1e-3f);
        QCOMPARE_GT(teapotErrors({"map.bits=8"}).wronglyDark, 20);
    }

    void tightPlanesOrLinearDepthImprovePrecision()
    {
        const int loose = teapotErrors({"map.bits=8", "map.near=5", "map.far=400"}).wrong();
        QCOMPARE_LT(teapotErrors({"map.bits=8"}).wrong(), loose / 3);
        QCOMPARE_GT(teapotErrors({"map.bits=16", "map.near=0.1"}).wronglyDark, 300);
        VERIFY_AT_MOST_WRONG(teapotErrors({"map.bits=16", "map.near=0.1", "map.linear=true"}), 3);
    }

    void cubeMapCoversCastersOutsideSingleMap()
    {
        const SceneState lamp = builtInScene("lamp"), single = withSettings(lamp, {"map.cube=off"});
        VERIFY_AT_MOST_WRONG(countMaskErrors(m_fixture, lamp), 3);
        QCOMPARE_GT(countMaskErrors(m_fixture, single).wronglyLit, 200);
        QVERIFY(buildFramePlan(single).notes.join(' ').contains("outside the light's frustum"));
    }

    void manualFrustumOmitsOutsideCasters()
    {
        VERIFY_AT_MOST_WRONG(teapotErrors({"map.fov=60"}), 3);
        QCOMPARE_GT(teapotErrors({"map.fov=10"}).wronglyLit, 200);
    }

    void depthRangeDoesNotClipShadows()
    {
        const SceneState cube = makeSceneState(builtInScene("cube").scene, "map");
        // The cube lies from 2.4 to 4.6 in front of the light, and its shadow from 5.5 on.
        for (const char* plane : {"map.near=4.8", "map.far=4.8"}) {
            const Array2D<Expected> floor =
                traceReferenceVisibility(cube.scene, defaultImageSize, ComparedSurfaces::PlanesOnly);
            VERIFY_AT_MOST_WRONG(countMaskErrors(m_fixture.mask(withSettings(cube, {plane})), floor), 0);
        }
    }

    void worldAndViewTransformsAgree()
    {
        const SceneState viaView = withSettings(m_teapot, {"map.route=view"});
        VERIFY_AT_MOST_WRONG(countMaskErrors(m_fixture, viaView), 3);
        QCOMPARE_LE(countDifferentPixels(m_fixture.renderImage(m_teapot), m_fixture.renderImage(viaView), 4), 2);
        QVERIFY(buildFramePlan(viaView).readouts.back().table != buildFramePlan(m_teapot).readouts.back().table);
    }

    void maskEqualsDepthComparison()
    {
        const SceneState state =
            makeSceneState(builtInScene("two-cubes").scene, "map", {"map.bias=0", "map.filter=nearest", "map.size=64"});
        const Array2D<float> range = m_fixture.values(state, View::Range),
                             stored = m_fixture.values(state, View::Projected);
        const Array2D<float> mask = m_fixture.mask(state);
        // The floor faces the light everywhere, so there the comparison alone decides.
        Array2D<Expected> compared =
            traceReferenceVisibility(state.scene, defaultImageSize, ComparedSurfaces::PlanesOnly);
        for (std::size_t i = 0; i < mask.cells.size(); ++i)
            if (compared.cells[i] == Expected::Lit || compared.cells[i] == Expected::Dark)
                compared.cells[i] = range.cells[i] <= stored.cells[i] ? Expected::Lit : Expected::Dark;
        QCOMPARE_GT(countMaskErrors(mask, compared, 0).dark, 1000);
        VERIFY_AT_MOST_WRONG(countMaskErrors(mask, compared, 0), 2);
    }

    void steppingFillsMap()
    {
        Scene scene = makeFloorScene({makeShapeObject("cube", 2, {0, 2, 0})});
        scene.lights[0].position = {0, 8, 0};
        const SceneState state = makeSceneState(scene, "map", {"map.size=64"});
        QCOMPARE(std::ranges::min(m_fixture.values(withPassCursor(state, 0), View::Depth).cells), 1.f);
        const float middle = m_fixture.values(withPassCursor(state, "depth-map"), View::Depth)[{32, 32}];
        QCOMPARE_LT(std::abs(buildFramePlan(state).findData<ShadowMap>()->toDistance(middle) - 5), 1e-3f);
        QVERIFY(std::isnan(m_fixture.mask(withPassCursor(state, "depth-map"))[defaultImageSize / 2]));
    }

    void mapIsCachedUntilLightOrCasterChanges()
    {
        SceneState state = m_teapot;
        const auto isReused = [&] { return m_fixture.frame(state).reused.contains("depth-map"); };
        QVERIFY(!isReused());
        state.scene.camera.orbit({20, 5});
        state.scene.objects[1].finish.color = glm::vec3(1, 0, 0);
        QVERIFY(isReused());
        VERIFY_AT_MOST_WRONG(countMaskErrors(m_fixture, state), 3);
        state.scene.lights[0].turn(5);
        QVERIFY(!isReused());
        state.scene.objects[1].rotate.y = 10;
        QVERIFY(!isReused());
    }
};

QTEST_GUILESS_MAIN(MapTest)
#include "MapTest.moc"
