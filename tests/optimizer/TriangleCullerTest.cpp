#include "renderer/optimizer/TriangleCuller.h"
#include "renderer/frame/Schedule.h"
#include "renderer/io/BuiltInScenes.h"
#include "renderer/scene/ParametricSurface.h"
#include "renderer/scene/Shapes.h"
#include "tests/support/RenderFixture.h"
#include "tests/support/Scenes.h"

#include <QTest>

using namespace shadowlab;
using namespace shadowlab::test;

namespace {

/// The share of the first object's triangles that is kept, in a scene of that object alone.
double shareKept(const Object& object, glm::vec3 eye = {0, 0, 4})
{
    const Scene scene{.camera = {.position = eye, .target = {0, 0, -1}}, .lights = {{}}, .objects = {object}};
    const Pass pass = buildFramePlan(makeSceneState(scene, "map", {"shadows=false"})).passes[0];
    return double(TriangleCuller().cull(pass).value().triangleCount()) / double(pass.triangleCount());
}

/// A ball of radius 1 on the floor, with its top cut off. `lobes` make its rim a star.
glm::vec3 onBowl(float u, float v, float lobes = 0)
{
    const float turn = glm::radians(360 * u), rise = 2.4f * v - glm::radians(90.f);
    const float radius = std::cos(rise) * (1 + lobes * v * std::sin(5 * turn));
    return {radius * std::cos(turn), std::sin(rise) + 1, -radius * std::sin(turn)};
}

/// A bowl, or a landscape whose valley passes through the plane of its rim.
Object openSurface(bool landscape)
{
    MeshData data;
    addSurface(data, {64, 64}, [&](float u, float v) {
        const float height = std::sin(glm::radians(360 * u)) * std::sin(glm::radians(180 * v)) * (1.2f - u);
        return landscape ? glm::vec3(4 * u - 2, height + 1, 2 - 4 * v) : onBowl(u, v);
    });
    return makeMeshObject(data);
}

/// A bowl with a smaller one upside down in its mouth, or `lift` above that.
Object potWithLid(float lift, float lobes)
{
    MeshData data;
    const float mouth = onBowl(0, 1).y;
    addSurface(data, {64, 48}, [&](float u, float v) { return onBowl(u, v, lobes); });
    addSurface(data, {64, 16}, [&](float u, float v) {
        const glm::vec3 point = onBowl(1 - u, v, lobes);
        return glm::vec3(0.8f * point.x, mouth + lift + 0.2f * (mouth - point.y), 0.8f * point.z);
    });
    return makeMeshObject(data);
}

} // namespace

class TriangleCullerTest : public QObject {
    Q_OBJECT

    RenderFixture m_fixture;

private slots:
    void cullsInvisibleTriangles()
    {
        const double facing = shareKept(makeShapeObject("sphere", 2.5, {0, 0, 0}));
        QVERIFY2(facing > 0.15 && facing < 0.5, QByteArray::number(facing));
        QCOMPARE_LT(shareKept(makeShapeObject("sphere", 0.1, {0, 0, 0})), 0.02);
        QCOMPARE(shareKept(makeShapeObject("sphere", 1, {20, 0, 0})), 0.0);
    }

    void keepsBackFacesSeenFromInside() { QCOMPARE_GT(shareKept(makeShapeObject("sphere", 10, {0, 0, 0})), 0.05); }

    void keepsBackFacesOnlyBehindHoles()
    {
        const Object bowl = openSurface(false);
        QCOMPARE(bowl.mesh().boundaryLoops.size(), 1U);
        QCOMPARE_LT(shareKept(bowl), 0.6);
        QVERIFY(openSurface(true).mesh().boundaryLoops.empty());
    }

    void keepsBackFacesVisibleBesideCap()
    {
        SeededRandom random(1);
        for (int round = 0; round < 60; ++round) {
            Object pot = potWithLid(random.between(-2.2f, 0.8f) * float(round % 2), round % 3 == 0 ? 0.3f : 0);
            QCOMPARE(pot.mesh().boundaryLoops.size(), 2U);
            pot.scale.x = round % 5 == 0 ? -1 : 1;
            pot.rotate = random.within(glm::vec3(-40), glm::vec3(40));
            Scene scene = makeFloorScene({pot});
            scene.camera.position = random.within({-3, 3, -3}, {3, 6, 3});
            scene.lights[0].type = round % 4 == 0 ? Light::Type::Directional : Light::Type::Point;
            const SceneState state = makeSceneState(scene, "map", {"map.size=256", "map.slope_bias=0", "map.bias=5"});
            // On an outline, a back face may be as deep as the front face beside it.
            QCOMPARE_LE(countDifferentPixels(m_fixture.renderImage(state),
                                             m_fixture.renderImage(withSettings(state, {"optimizer=false"})), 2),
                        10);
        }
    }
};

QTEST_GUILESS_MAIN(TriangleCullerTest)
#include "TriangleCullerTest.moc"
