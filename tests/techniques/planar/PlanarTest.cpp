#include "renderer/io/BuiltInScenes.h"
#include "tests/support/Checks.h"
#include "tests/support/Scenes.h"

using namespace shadowlab;
using namespace shadowlab::test;

class PlanarTest : public QObject {
    Q_OBJECT

    RenderFixture m_fixture;
    SceneState m_faults = builtInScene("false-shadows");

    glm::ivec3 colorAt(const SceneState& state, glm::vec3 point)
    {
        return m_fixture.renderImage(state)[projectPointToPixel(state.scene, point)];
    }

private slots:
    void defaultsMatchGroundTruth() { VERIFY_AT_MOST_WRONG(countMaskErrors(m_fixture, m_faults), 0); }

    void missingOffsetCausesZFighting()
    {
        const Errors errors = countMaskErrors(m_fixture, withSettings(m_faults, {"planar.offset=false"}));
        QVERIFY2(errors.wronglyLit > errors.dark / 20 && errors.wronglyDark == 0, errors.text());
    }

    void missingStencilCausesDoubleBlending()
    {
        const SceneState state = makeSceneState(makeFloorScene({makeShapeObject("cube", 2, {-2.5, 4, 1})}), "planar");
        const float ambient = state.scene.ambient.r * state.scene.objects[0].mesh().materials[0].color.r * 255;
        const auto lit = float(colorAt(withSettings(state, {"shadows=false"}), {0, 0, 0}).r);
        QCOMPARE_LT(std::abs(float(colorAt(state, {0, 0, 0}).r) - ambient), 2);
        // A ray through a cube meets two of its triangles.
        const auto twice = float(colorAt(withSettings(state, {"planar.once=false"}), {0, 0, 0}).r);
        QCOMPARE_LT(std::abs(twice - ambient * ambient / lit), 2);
    }

    void untrimmedShadowExceedsPlane()
    {
        const glm::vec3 pastTheEdge(4.3f, 0, 1.7f);
        const glm::ivec3 sky = colorAt(withSettings(m_faults, {"shadows=false"}), pastTheEdge);
        QVERIFY(colorAt(m_faults, pastTheEdge) == sky);
        QCOMPARE_LT(colorAt(withSettings(m_faults, {"planar.trim=false"}), pastTheEdge).b, sky.b - 20);
    }

    void unclippedCastersCauseFalseShadows()
    {
        // One is behind the light, and one under the floor.
        for (const glm::dvec3 centre : {glm::dvec3(-7.5, 12, 3), glm::dvec3(1.25, -2, -0.5)}) {
            const SceneState state = makeSceneState(makeFloorScene({makeShapeObject("cube", 1.5, centre)}), "planar");
            VERIFY_AT_MOST_WRONG(countMaskErrors(m_fixture, state), 0);
            QCOMPARE_GT(countMaskErrors(m_fixture, withSettings(state, {"planar.clip=false"})).wronglyDark, 100);
        }
    }

    void floorAndWallsReceiveShadows()
    {
        const SceneState room = builtInScene("room");
        VERIFY_AT_MOST_WRONG(countMaskErrors(m_fixture, room), 0);
        for (const char* pass : {"squash", "squash-2", "squash-3"})
            QCOMPARE_GT(std::ranges::count(m_fixture.values(withPassCursor(room, pass), View::Stencil).cells, 2.f),
                        100);
    }

    void parallelProjectionErrorGrowsNearLight()
    {
        SceneState state = makeSceneState(makeFloorScene({makeShapeObject("torus", 3, {-1, 2, 0})}), "planar",
                                          {"planar.projection=parallel"});
        const auto wrongAt = [&](float distance) {
            state.scene.lights[0].position = glm::vec3(-1, 2, 0) + distance * glm::vec3(-0.6f, 0.8f, 0);
            return countMaskErrors(m_fixture, state).wrong();
        };
        QCOMPARE(wrongAt(1000), 0);
        QCOMPARE_GT(wrongAt(12), 0);
        QCOMPARE_GT(wrongAt(5), 2 * wrongAt(12));
    }

    void alphaTestedHolesReceiveNoShadow()
    {
        // The ball's shadow falls on the fence, and through the holes the camera sees floor that is lit.
        Scene scene = builtInScene("fence").scene;
        scene.lights[0].position = {-0.8f, 1.5f, 9};
        scene.objects[1].casts = false;
        scene.objects[2].translate = {-0.8, 1.6, 4};
        const Errors errors = countMaskErrors(m_fixture.mask(makeSceneState(scene, "planar")),
                                              traceReferenceVisibility(scene, defaultImageSize), 0);
        QVERIFY2(errors.dark > 200 && errors.wrong() < 20, errors.text());
    }
};

QTEST_GUILESS_MAIN(PlanarTest)
#include "PlanarTest.moc"
