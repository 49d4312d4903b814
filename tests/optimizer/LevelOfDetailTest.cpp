#include "renderer/core/Parallel.h"
#include "renderer/scene/ParametricSurface.h"
#include "renderer/scene/ProceduralTextures.h"
#include "renderer/scene/Shapes.h"
#include "renderer/techniques/Techniques.h"
#include "tests/support/Checks.h"
#include "tests/support/Scenes.h"

#include <QThreadPool>
#include <latch>

using namespace shadowlab;
using namespace shadowlab::test;

namespace {

/// Like a scan: dense, with a texture on one half and a plain colour on the other.
SceneState denseBall(const QString& technique)
{
    MeshData data;
    addSurface(data, {240, 160}, [](float u, float v) {
        const float turn = glm::radians(360 * u), rise = glm::radians(180 * v - 90);
        return glm::vec3(0, 2.2f, 0) +
               2.f * glm::vec3(std::cos(turn) * std::cos(rise), std::sin(rise), -std::sin(turn) * std::cos(rise));
    });
    data.materials = {{.texture = {builtInPattern("slide")}}, {.color = {0.9f, 0.1f, 0.1f}}};
    for (std::size_t corner = 0; corner < data.indices.size(); corner += 3)
        data.materialOfTriangle.push_back(data.vertices.positions[data.indices[corner]].x > 0);
    return makeSceneState(makeFloorScene({makeMeshObject(data)}), technique);
}

std::size_t countTriangles(const Frame& frame)
{
    return frame.plan.passes.back().triangleCount();
}

SceneState withLightTurned(SceneState state)
{
    state.scene.lights[0].turn(3);
    return state;
}

} // namespace

class LevelOfDetailTest : public QObject {
    Q_OBJECT

    RenderFixture m_fixture;

    Frame dragged(const SceneState& state, View view = View::Camera, Region zoom = {})
    {
        return m_fixture.renderer().render(state, {{.view = view, .maxSize = defaultImageSize, .zoom = zoom}},
                                           {.quality = Quality::Interactive});
    }

private slots:
    void init()
    {
        if (!m_fixture.renderer().executor().driver().software)
            QSKIP("A graphics card draws the full meshes.");
    }

    void parallelForAvoidsGlobalThreadPool()
    {
        // No job ends before all have started, so each runs on its own thread.
        const int threadCount = workerThreads().maxThreadCount();
        std::latch allStarted(threadCount);
        std::atomic<int> outsideGlobalPoolCount = 0;
        parallelFor(threadCount, [&](std::size_t) {
            outsideGlobalPoolCount += !QThreadPool::globalInstance()->contains(QThread::currentThread());
            allStarted.arrive_and_wait();
        });
        QCOMPARE(outsideGlobalPoolCount.load(), threadCount);
    }

    void dragReducesTrianglesAndKeepsImage()
    {
        for (const char* technique : {"map", "volume", "raytrace"}) {
            const SceneState state = denseBall(technique);
            const Array2D<glm::u8vec4> full = m_fixture.renderImage(state);
            const Frame frame = dragged(state);
            QCOMPARE_LT(countTriangles(frame), countTriangles(m_fixture.frame(state)) / 10);
            QVERIFY(frame.state == state);
            QVERIFY(frame.images[0].status.contains("Simplified"));
            QCOMPARE_LT(countDifferentPixels(m_fixture.renderer().executor().read(*frame.images[0].texture), full, 40),
                        defaultImageSize.x * defaultImageSize.y / 100);
            const Errors errors =
                countMaskErrors(dragged(state, View::Mask).images[0].values,
                                traceReferenceVisibility(state.scene, defaultImageSize, ComparedSurfaces::PlanesOnly));
            VERIFY_AT_MOST_WRONG(errors, 0);
        }
    }

    void rendersSubpixelModel()
    {
        for (const Technique& technique : getTechniques()) {
            SceneState state = denseBall(technique.id);
            state.scene.objects[1].scale = glm::dvec3(1e-4);
            const Array2D<glm::u8vec4> full = m_fixture.renderImage(state);
            for (const View view : {View::Light, View::Depth, View::Range, View::Stencil, View::Overview})
                QVERIFY(dragged(state, view).images[0].texture);
            const Frame frame = dragged(state);
            QVERIFY(frame.images[0].status.contains("Simplified"));
            QCOMPARE_LT(countDifferentPixels(m_fixture.renderer().executor().read(*frame.images[0].texture), full, 8),
                        5);
        }
    }

    void inspectionUsesFullMeshes()
    {
        const SceneState usual = denseBall("map");
        const std::size_t all = countTriangles(m_fixture.frame(usual));
        SceneState pinned = usual, inside = usual;
        pinned.probe = glm::vec3(0);
        inside.scene.camera.position = {0, 2, 0.5f};
        for (const SceneState& state :
             {pinned, inside, withPassCursor(usual, 2), withSettings(usual, {"mistake=bias-sign"})}) {
            m_fixture.frame(state);
            QCOMPARE(countTriangles(dragged(state)), all);
        }
        m_fixture.frame(usual);
        const RenderOptions lesson{.quality = Quality::Exact};
        QCOMPARE(countTriangles(m_fixture.renderer().render(usual, {{View::Camera, defaultImageSize}}, lesson)), all);
        QCOMPARE(countTriangles(dragged(usual, View::Error)), all);
        QCOMPARE(countTriangles(dragged(usual, View::Depth, {glm::vec2(0), glm::vec2(0.5f)})), all);
        QCOMPARE(countTriangles(dragged(withSettings(usual, {"map.size=512"}))), all);
    }

    void lodCastersMatchGroundTruth()
    {
        for (const float height : {1.f, 0.8f, 0.7f}) {
            SceneState state = makeSceneState(makeFloorScene({makeBumpyBall(300, height)}), "map",
                                              {height < 0.75f ? "map.cube=on" : "map.cube=auto"});
            QVERIFY(!m_fixture.frame(state).usesLodCasters);
            for (int frame = 0; frame < 3; ++frame) {
                state = withLightTurned(state);
                const Frame moved = m_fixture.frame(state, View::Mask);
                QVERIFY(moved.usesLodCasters);
                VERIFY_AT_MOST_WRONG(
                    countMaskErrors(moved.images[0].values, traceReferenceVisibility(state.scene, defaultImageSize)),
                    0);
            }
            QVERIFY(!m_fixture.frame(state).usesLodCasters);
        }
    }

    void inspectionUsesFullCasters()
    {
        const SceneState usual = makeSceneState(makeFloorScene({makeBumpyBall(150, 1)}), "map");
        SceneState pinned = usual;
        pinned.probe = glm::vec3(0);
        for (const SceneState& state : {pinned, withPassCursor(usual, 2), withSettings(usual, {"map.bias=0"})}) {
            m_fixture.frame(state);
            QVERIFY(!m_fixture.frame(withLightTurned(state)).usesLodCasters);
        }
        m_fixture.frame(usual);
        QVERIFY(!m_fixture.frame(withLightTurned(usual), View::Error).usesLodCasters);
        QVERIFY(!m_fixture.frame(withSettings(usual, {"map.size=512"})).usesLodCasters);
    }
};

QTEST_GUILESS_MAIN(LevelOfDetailTest)
#include "LevelOfDetailTest.moc"
