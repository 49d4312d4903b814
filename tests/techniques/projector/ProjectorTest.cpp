#include "renderer/io/BuiltInScenes.h"
#include "tests/support/Checks.h"
#include "tests/support/Scenes.h"

#include <QImage>

using namespace shadowlab;
using namespace shadowlab::test;

namespace {

ImageSource slideOf(QColor upper, QColor lower)
{
    QImage image(64, 64, QImage::Format_RGBX8888);
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            image.setPixelColor(x, y, y < image.height() / 2 ? upper : lower);
    return {.image = std::make_shared<QImage>(image)};
}

/// A white beam in the dark along −x, at the height of the camera, which looks across it.
SceneState beamInTheDark(const std::vector<Object>& objects)
{
    Scene scene = makeFloorScene(objects);
    scene.camera = {.position = {0, 3, 9}, .target = {0, 3, 0}};
    scene.lights = {{.type = Light::Type::Spot, .position = {5, 3, 0}, .target = {0, 3, 0}, .fov = 20, .square = true}};
    scene.background = scene.ambient = glm::vec3(0);
    scene.slide = slideOf(Qt::white, Qt::white);
    return makeSceneState(scene, "projector");
}

double computeBrightness(const Array2D<glm::u8vec4>& image)
{
    double sum = 0;
    for (const glm::u8vec4 pixel : image.cells)
        sum += pixel.r + pixel.g + pixel.b;
    return sum / double(3 * image.cells.size());
}

} // namespace

class ProjectorTest : public QObject {
    Q_OBJECT

    RenderFixture m_fixture;
    SceneState m_demonstration = builtInScene("projector");

private slots:
    void bothMethodsMatchRayTracing()
    {
        for (const char* way : {"projector.packed=false", "projector.packed=true"})
            VERIFY_AT_MOST_WRONG(countMaskErrors(m_fixture, withSettings(m_demonstration, {way})), 3);
    }

    void bothMethodsGiveSameImage()
    {
        // The two filter a slide differently, which a plain one hides.
        SceneState state = m_demonstration;
        state.scene.slide = slideOf(Qt::yellow, Qt::yellow);
        QCOMPARE_LT(countDifferentPixels(m_fixture.renderImage(state),
                                         m_fixture.renderImage(withSettings(state, {"projector.packed=true"})), 2),
                    20);
    }

    void supportsEveryLightType()
    {
        for (const char* id : {"teapot", "moving"}) {
            const SceneState state = makeSceneState(builtInScene(id).scene, "projector", {"projector.planes=0"});
            // The beam is fitted to the casters, and the rest of the floor is dark.
            const Errors errors = countMaskErrors(m_fixture, state);
            QVERIFY2(errors.wronglyLit <= 3 && errors.lit - errors.wronglyDark > 5000, errors.text());
        }
    }

    void alphaTestedHoleDoesNotTagBackground()
    {
        Scene scene = builtInScene("fence").scene;
        scene.lights = {{.type = Light::Type::Spot, .position = {1, 6, 6}, .fov = 70, .square = true}};
        scene.objects[2] = makeShapeObject("cube", 2.5, {-1.5, 2.5, -3});
        const Errors errors =
            countMaskErrors(m_fixture.mask(makeSceneState(scene, "projector", {"projector.planes=0"})),
                            traceReferenceVisibility(scene, defaultImageSize), 1);
        QVERIFY2(errors.wronglyLit <= 3, errors.text());
    }

    void slideIsUpright()
    {
        SceneState state =
            withSettings(beamInTheDark({makeShapeObject("plane", 8, {-3, 3, 0}, {90, 60, 0})}), {"projector.planes=0"});
        state.scene.slide = slideOf(Qt::red, Qt::blue);
        const Array2D<glm::u8vec4> image = m_fixture.renderImage(state);
        const glm::ivec3 upper = image[projectPointToPixel(state.scene, {-3, 3.7f, 0})];
        const glm::ivec3 lower = image[projectPointToPixel(state.scene, {-3, 2.3f, 0})];
        QVERIFY(upper.r > 100 && upper.b == 0 && lower.b > 100 && lower.r == 0);
    }

    void slidePassClearsStencilTags()
    {
        const auto tagsAfter = [&](const char* pass) {
            return std::ranges::count(m_fixture.values(withPassCursor(m_demonstration, pass), View::Stencil).cells,
                                      1.f);
        };
        QCOMPARE_GT(tagsAfter("slide-tag"), 2000);
        QCOMPARE(tagsAfter("slide"), 0);
        QCOMPARE_GT(tagsAfter("plane-30-tag"), 100);
        QCOMPARE(tagsAfter("plane-30"), 0);
    }

    void densityIsIndependentOfPlaneCount()
    {
        // From behind the lens, the middle ray is in the beam at every plane.
        SceneState state = withSettings(beamInTheDark({}), {"projector.density=0.6"});
        state.scene.camera.position = {6, 3, 0};
        for (const QString planes : {"1", "16", "256", "512"})
            for (const char* way : {"projector.packed=false", "projector.packed=true"})
                QCOMPARE(
                    int(m_fixture
                            .renderImage(withSettings(state, {"projector.planes=" + planes, way}), {31, 31})[{15, 15}]
                            .g),
                    153);
    }

    void brightnessIsIndependentOfPlaneCount()
    {
        const auto hazeOf = [&](const QString& planes) {
            return computeBrightness(
                       m_fixture.renderImage(withSettings(m_demonstration, {"projector.planes=" + planes}))) -
                   computeBrightness(m_fixture.renderImage(withSettings(m_demonstration, {"projector.planes=0"})));
        };
        QCOMPARE_GT(hazeOf("16"), 3);
        QCOMPARE_LT(std::abs(hazeOf("16") / hazeOf("256") - 1), 0.03);
    }

    void casterOccludesVolumetricLight()
    {
        Object bar = makeShapeObject("cube", 1, {2, 3, 0});
        bar.scale = {0.1, 0.3, 2};
        const SceneState state = beamInTheDark({bar, makeShapeObject("cube", 0.6, {0, 3.35, 4.5})});
        const auto hazeAt = [&](const QStringList& settings, glm::vec3 point) {
            return int(m_fixture.renderImage(withSettings(state, settings))[projectPointToPixel(state.scene, point)].g);
        };
        const glm::vec3 inShaft(-2, 3, 0), besideShaft(-2, 3.8f, 0), behindCube(0, 3.6f, 0);
        QVERIFY(hazeAt({}, inShaft) == 0 && hazeAt({}, besideShaft) > 40 && hazeAt({}, behindCube) == 0);
        QCOMPARE_GT(hazeAt({"shadows=false"}, inShaft), 40);
        QCOMPARE_GT(hazeAt({"projector.occlusion=false"}, behindCube), 40);
    }

    void steppingAccumulatesSlices()
    {
        double before = 0;
        for (const char* pass : {"slide", "plane-25", "plane-35", "haze"}) {
            const double now = computeBrightness(m_fixture.renderImage(withPassCursor(m_demonstration, pass)));
            QCOMPARE_GT(now, before);
            before = now;
        }
    }

    void packedTextureIsRebuiltWithMap()
    {
        SceneState state = withSettings(m_demonstration, {"projector.packed=true", "projector.planes=0"});
        m_fixture.frame(state);
        state.scene.camera.orbit({10, 0});
        QVERIFY(m_fixture.frame(state).reused.contains("pack"));
        state.scene.time = 1;
        QVERIFY(!m_fixture.frame(state).reused.contains("pack"));
    }
};

QTEST_GUILESS_MAIN(ProjectorTest)
#include "ProjectorTest.moc"
