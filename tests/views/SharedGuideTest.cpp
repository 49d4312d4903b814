#include "renderer/io/BuiltInScenes.h"
#include "renderer/scene/ParametricSurface.h"
#include "renderer/scene/Shapes.h"
#include "tests/support/Checks.h"
#include "tests/support/Scenes.h"

using namespace shadowlab;
using namespace shadowlab::test;

namespace {

/// So many sheets that an 8-bit count comes round to zero under them.
Scene deepPile()
{
    MeshData data;
    for (int i = 0; i < 256; ++i)
        addSurface(data, {1, 1}, [&](float u, float v) { return glm::vec3(2 * u, 1 + float(i) / 2560, 2 * v); });
    return makeFloorScene({makeMeshObject(data)});
}

Scene underSky()
{
    Scene scene = makeFloorScene({makeShapeObject("sphere", 2, {0, 1.5, 0}), makeShapeObject("sphere", 80, {0, 0, 0})});
    scene.objects.back().backdrop = true;
    return scene;
}

} // namespace

/// While something moves, the views of buffers draw the scene from the camera once between them.
class SharedGuideTest : public QObject {
    Q_OBJECT

    RenderFixture m_fixture;

    Frame together(const SceneState& state)
    {
        return m_fixture.renderer().render(
            state,
            {{View::Range, defaultImageSize}, {View::Projected, defaultImageSize}, {View::Stencil, defaultImageSize}});
    }

    Frame afterAMove(const SceneState& state)
    {
        SceneState before = state;
        before.scene.lights[0].turn(20);
        together(before);
        return together(state);
    }

    Array2D<glm::u8vec4> colorsOf(const ViewImage& image)
    {
        return m_fixture.renderer().executor().read(*image.texture);
    }

private slots:
    void viewsMatchWhenRenderedAlone()
    {
        for (const Scene& scene :
             {makeRandomScene(1), makeRandomScene(2), makeRandomScene(3), deepPile(), underSky()}) {
            for (const char* technique : {"map", "volume", "raytrace"}) {
                const SceneState state = makeSceneState(scene, technique, {"map.size=256"});
                const Frame frame = afterAMove(state);
                for (const ViewImage& image : frame.images)
                    QCOMPARE(
                        countDifferentPixels(colorsOf(image), colorsOf(m_fixture.frame(state, image.view).images[0])),
                        0);
            }
        }
    }

    void fallbackStencilMatchesGroundTruth()
    {
        for (const Scene& scene : {makeFloorScene({makeShapeObject("torus", 3, {0, 1.5, 0})}), deepPile()}) {
            Array2D<float> lit = afterAMove(makeSceneState(scene, "map")).findViewImage(View::Stencil)->values;
            for (float& count : lit.cells)
                count = float(count == 0);
            Array2D<Expected> truth = traceReferenceVisibility(scene, defaultImageSize, ComparedSurfaces::PlanesOnly);
            std::ranges::replace(truth.cells, Expected::Sky, Expected::Unsure);
            QCOMPARE_GT(countMaskErrors(lit, truth).dark, 100);
            VERIFY_AT_MOST_WRONG(countMaskErrors(lit, truth), 0);
        }
    }

    void otherViewChangeReusesCameraImage()
    {
        SceneState state = makeSceneState(builtInScene("teapot").scene, "map");
        const auto textureOf = [&](int side) {
            return m_fixture.renderer()
                .render(state, {{View::Camera, defaultImageSize}, {View::Light, {side, side}}})
                .images[0]
                .texture;
        };
        textureOf(50);
        // While a picture is held, a new one goes into another texture.
        const auto held = textureOf(60);
        QCOMPARE(textureOf(70), held);
        state.scene.background = glm::vec3(1);
        QVERIFY(textureOf(70) != held);
    }

    void incrementalSteppingMatchesJumping()
    {
        for (const char* technique : {"volume", "planar", "map", "projector"}) {
            SceneState state =
                makeSceneState(builtInScene("teapot").scene, technique, {"map.size=128", "projector.planes=2"});
            state.scene.lights.push_back({.position = {60, 70, 30}});
            const int steps = int(buildFramePlan(state).passes.size());
            std::vector<Array2D<glm::u8vec4>> stepped;
            for (int step = 0; step <= steps; ++step) {
                state.pass = step;
                stepped.push_back(m_fixture.renderImage(state));
            }
            // Backwards, no step can go on from the one before.
            for (int step = steps - 1; step >= 0; --step) {
                state.pass = step;
                QCOMPARE(countDifferentPixels(m_fixture.renderImage(state), stepped[step]), 0);
            }
        }
    }

    void cachedStepReportsTriangles()
    {
        SceneState state = makeSceneState(builtInScene("teapot").scene, "volume");
        state.pass = QString("back-faces");
        m_fixture.frame(state);
        QVERIFY(!m_fixture.frame(state).reused.contains("back-faces"));
    }

    void fallbackStencilExcludesSky()
    {
        SceneState state = makeSceneState(makeFloorScene({makeBumpyBall(60, 1)}), "map");
        const auto image = [&] {
            return m_fixture.renderer().executor().read(*m_fixture.frame(state, View::Stencil).images[0].texture);
        };
        const Array2D<glm::u8vec4> without = image();
        state.scene.objects.push_back(makeSkyDome());
        QCOMPARE(countDifferentPixels(image(), without), 0);
    }
};

QTEST_GUILESS_MAIN(SharedGuideTest)
#include "SharedGuideTest.moc"
