#include "renderer/io/BuiltInScenes.h"
#include "tests/support/Checks.h"
#include "tests/support/Scenes.h"

using namespace shadowlab;
using namespace shadowlab::test;

class AntialiasingTest : public QObject {
    Q_OBJECT

    RenderFixture m_fixture;

    Frame renderStill(const SceneState& state, const std::vector<ViewRequest>& requests)
    {
        return m_fixture.renderer().render(state, requests, {.isStill = true});
    }

    Array2D<glm::u8vec4> readImage(const Frame& frame)
    {
        return m_fixture.renderer().executor().read(*frame.images[0].texture);
    }

    /// The summed difference from the mean of each block of pixels in `fine`.
    static double computeError(const Array2D<glm::u8vec4>& image, const Array2D<glm::u8vec4>& fine)
    {
        const int factor = fine.size.x / image.size.x;
        Array2D<double> squares(image.size);
        for (glm::ivec2 pixel(0); pixel.y < fine.size.y; ++pixel.y)
            for (pixel.x = 0; pixel.x < fine.size.x; ++pixel.x)
                squares[pixel / factor] += std::pow(fine[pixel].g, 2) / (factor * factor);
        double error = 0;
        for (std::size_t i = 0; i < image.cells.size(); ++i)
            error += std::pow(std::sqrt(squares.cells[i]) - image.cells[i].g, 2);
        return error;
    }

private slots:
    void stillImageApproachesSupersampledReference()
    {
        const Scene scene = makeFloorScene({makeShapeObject("cube", 2, {0, 2, 0}, {20, 30, 0})});
        for (const char* technique : {"planar", "map", "projector", "volume", "raytrace"}) {
            const SceneState state = makeSceneState(scene, technique, {"projector.planes=0"});
            const Array2D<glm::u8vec4> reference = m_fixture.renderImage(state, 4 * defaultImageSize);
            const Array2D<glm::u8vec4> aliased = m_fixture.renderImage(state);
            const Array2D<glm::u8vec4> smooth = readImage(renderStill(state, {{View::Camera, defaultImageSize}}));
            QVERIFY2(computeError(smooth, reference) < computeError(aliased, reference) / 2, technique);
            QCOMPARE(countDifferentPixels(readImage(renderStill(withSettings(state, {"antialiasing=false"}),
                                                                {{View::Camera, defaultImageSize}})),
                                          aliased),
                     0);
        }
    }

    void lightViewAndOverviewAreAntialiased()
    {
        const SceneState state = makeSceneState(makeFloorScene({makeShapeObject("torus", 3, {0, 2, 0})}), "map");
        for (const View view : {View::Light, View::Overview}) {
            const int changedCount = countDifferentPixels(readImage(renderStill(state, {{view, defaultImageSize}})),
                                                          readImage(m_fixture.frame(state, view)), 8);
            QVERIFY2(changedCount > 100 && changedCount < 6000, QByteArray::number(changedCount));
        }
    }

    void buffersStayExact()
    {
        const SceneState state = makeSceneState(builtInScene("two-cubes").scene, "volume");
        const Frame frame = renderStill(
            state,
            {{View::Camera, defaultImageSize}, {View::Mask, defaultImageSize}, {View::Stencil, defaultImageSize}});
        const auto isSame = [](float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); };
        QVERIFY(std::ranges::equal(frame.images[1].values.cells, m_fixture.mask(state).cells, isSame));
        QVERIFY(std::ranges::equal(frame.images[2].values.cells, m_fixture.values(state, View::Stencil).cells, isSame));
    }

    void acneKeepsItsContrast()
    {
        Scene scene = makeFloorScene({});
        scene.objects[0].casts = true;
        const SceneState state = makeSceneState(scene, "map", {"map.bias=0", "map.slope_bias=0", "map.filter=nearest"});
        const auto sumContrast = [](const Array2D<glm::u8vec4>& image) {
            double sum = 0;
            for (std::size_t i = 1; i < image.cells.size(); ++i)
                sum += std::abs(image.cells[i].g - image.cells[i - 1].g);
            return sum;
        };
        QCOMPARE_GT(sumContrast(readImage(renderStill(state, {{View::Camera, defaultImageSize}}))),
                    0.9 * sumContrast(m_fixture.renderImage(state)));
    }

    void buffersAreBlankBeforeTheirPass()
    {
        const SceneState state = withPassCursor(builtInScene("teapot"), 0);
        for (const View view : {View::Camera, View::Depth, View::Range}) {
            const Array2D<glm::u8vec4> image = readImage(m_fixture.frame(state, view));
            QCOMPARE(countDifferentPixels(image, Array2D(image.size, image.cells[0])), 0);
        }
    }

    void ambientLightShowsFormInShadow()
    {
        Scene scene = makeFloorScene({makeShapeObject("cube", 2, {0, 1, 0}, {0, 45, 0})});
        scene.lights.clear();
        const Array2D<glm::u8vec4> image = m_fixture.renderImage(makeSceneState(scene, "map"));
        const auto read = [&](glm::vec3 point) { return int(image[projectPointToPixel(scene, point)].g); };
        QCOMPARE(read({0, 2, 0}), int(std::lround(255 * Material().color.g * scene.ambient.g)));
        QCOMPARE_GT(read({0, 2, 0}), read({-0.7f, 1, 0.7f}) + 5);
        QCOMPARE_GT(read({-0.7f, 1, 0.7f}), read({0.7f, 1, 0.7f}) + 5);
    }
};

QTEST_GUILESS_MAIN(AntialiasingTest)
#include "AntialiasingTest.moc"
