#include "renderer/io/BuiltInScenes.h"
#include "renderer/techniques/shadow_map/ShadowMapCrossSection.h"
#include "renderer/techniques/shadow_volume/VolumeCrossSection.h"
#include "renderer/views/Figure.h"
#include "renderer/views/SectionPainter.h"
#include "tests/analysis/ProbeFixture.h"

#include <QPolygonF>
#include <QXmlStreamReader>

using namespace shadowlab;
using namespace shadowlab::test;

class SectionTest : public QObject {
    Q_OBJECT

    RenderFixture m_fixture;

    CrossSection cutAt(const SceneState& state, glm::ivec2 cell)
    {
        return *m_fixture.renderer()
                    .render(pinnedAt(m_fixture, state, cell), {{View::Camera, defaultImageSize}}, {.section = true})
                    .section;
    }

    static bool isInside(const Polyline& polygon, glm::vec2 point)
    {
        QPolygonF corners;
        for (const glm::vec2 corner : polygon)
            corners << QPointF(corner.x, corner.y);
        return corners.containsPoint({point.x, point.y}, Qt::WindingFill);
    }

    /// A tilted sheet that casts, so that it can have acne, and which the camera looks at the middle of.
    static SceneState slopeWith(const QStringList& settings)
    {
        Scene scene = makeFloorScene({makeShapeObject("plane", 6, {0, 2, 0})});
        scene.objects[1].casts = true;
        scene.lights = {{.position = {0, 8, -7}}};
        scene.camera = {.position = {0, 7, 8}, .target = {0, 2, 0}};
        return makeSceneState(scene, "map",
                              QStringList{"map.size=64", "map.filter=nearest", "map.slope_bias=0"} + settings);
    }

public:
    static void initMain() { qputenv("QT_QPA_PLATFORM", "offscreen"); }

private slots:
    void planeContainsEyeLightAndPoint()
    {
        for (unsigned seed = 0; seed < 8; ++seed) {
            const SceneState state = makeSceneState(makeRandomScene(seed), "raytrace");
            const CrossSection section = cutAt(state, defaultImageSize / 2);
            const glm::vec3 toLight = state.scene.lights[0].towardsLight(section.basis.origin);
            QCOMPARE_LT(glm::distance(glm::vec3(section.basis.toWorld(section.eye)), state.scene.camera.position),
                        1e-3f);
            QCOMPARE_LT(glm::distance(glm::normalize(section.basis.toWorld(section.light) - section.basis.origin),
                                      glm::normalize(glm::dvec3(toLight))),
                        1e-4);
        }
    }

    void sphereIntersectionIsClosedCircle()
    {
        const SceneState state =
            makeSceneState(makeFloorScene({makeShapeObject("sphere", 2, {0, 1.5, 0})}), "raytrace");
        const CrossSection section = cutAt(state, projectPointToPixel(state.scene, {0, 1.5f, 0}));
        QCOMPARE(section.outlines.size(), 2U);
        const Polyline& circle = section.outlines[1].line;
        QVERIFY(circle.size() > 20 && circle.front() == circle.back());
        for (const glm::vec2 point : circle)
            QCOMPARE_LT(std::abs(glm::distance(section.basis.toWorld(point), {0, 1.5, 0}) - 1), 0.01);
    }

    void biasMovesDepthProfileBelowSurface()
    {
        for (const bool biased : {false, true}) {
            const CrossSection section = cutAt(slopeWith({biased ? "map.bias=3" : "map.bias=0"}), defaultImageSize / 2);
            int cutting = 0, beneath = 0;
            for (const TexelSegment& stair : section.find<TexelProfile>()->faces.at(0)) {
                const auto [low, high] = std::minmax(
                    {section.basis.toWorld(stair.sides[0].shadow).y, section.basis.toWorld(stair.sides[1].shadow).y});
                cutting += !stair.empty && low < 2 && high > 2;
                beneath += !stair.empty && high < 2;
            }
            QCOMPARE_GT(biased ? beneath : cutting, 20);
            QCOMPARE_LT(biased ? cutting : beneath, biased ? 1 : 3);
        }
    }

    void depthProfileMatchesVisibility()
    {
        int dark = 0;
        for (const char* way : {"map.bias=0.2", "map.cube=on", "map.linear=true"}) {
            const SceneState state = slopeWith({"map.bias=0.1", way});
            SeededRandom random(1);
            for (int i = 0; i < 15; ++i) {
                const CrossSection section =
                    cutAt(state, defaultImageSize / 2 + glm::ivec2(random.below(40), random.below(20)) - 10);
                int holding = 0;
                for (const std::vector<TexelSegment>& stairs : section.find<TexelProfile>()->faces) {
                    for (const TexelSegment& stair : stairs) {
                        const auto& [a, b] = stair.sides;
                        holding += stair.probed && isInside({a.shadow, b.shadow, b.end, a.end}, {});
                    }
                }
                QCOMPARE(holding, int(!section.probe.lit));
                dark += holding;
            }
        }
        QCOMPARE_GT(dark, 8);
    }

    void shadowRegionsMatchRayTracing()
    {
        int blocked = 0;
        for (unsigned seed = 0; seed < 10; ++seed) {
            const SceneState state = makeSceneState(makeRandomScene(seed), "volume");
            const Array2D<float> stencil = m_fixture.values(state, View::Stencil);
            SeededRandom random(seed);
            const CrossSection section = cutAt(state, tellingCells(random, stencil, 2).front());
            const auto rays = m_fixture.renderer().caches().rays->prepare(state.scene);
            for (int i = 0; i < 300; ++i) {
                const glm::vec2 point = random.within(glm::vec3(-3), glm::vec3(3));
                const glm::vec3 world = section.basis.toWorld(point);
                if (world.y < 0 || !state.scene.bounds().contains(world))
                    continue;
                const bool inShadow =
                    rays->firstCaster(rays->shadowRay({.position = world}, state.scene.lights[0])).has_value();
                QCOMPARE(std::ranges::any_of(section.find<VolumeOverlay>()->interior,
                                             [&](const Polyline& region) { return isInside(region, point); }),
                         inShadow);
                blocked += inShadow;
            }
        }
        QCOMPARE_GT(blocked, 50);
    }

    void frontFacesMatchRayEntries()
    {
        for (const double mirror : {1.0, -1.0}) {
            SceneState state = makeSceneState(cubeAtNoon(), "volume", {"volume.method=zpass"});
            state.scene.objects[1].scale.x = mirror;
            const CrossSection section = cutAt(state, projectPointToPixel(state.scene, {0.2f, 0, 0}));
            QVERIFY(!section.find<VolumeOverlay>()->frontFaces.empty() &&
                    !section.find<VolumeOverlay>()->backFaces.empty());
            QCOMPARE_LT(std::abs(section.basis.toWorld(section.find<VolumeOverlay>()->frontFaces[0][0]).z - 1), 1e-4);
            QCOMPARE_LT(std::abs(section.basis.toWorld(section.find<VolumeOverlay>()->backFaces[0][0]).z + 1), 1e-4);
        }
    }

    void followsCurrentPass()
    {
        const CrossSection cleared = cutAt(withPassCursor(slopeWith({}), 0), defaultImageSize / 2);
        QVERIFY(std::ranges::all_of(cleared.find<TexelProfile>()->faces.at(0), &TexelSegment::empty));
        const SceneState volumes = makeSceneState(cubeAtNoon(), "volume");
        QVERIFY(cutAt(withPassCursor(volumes, QString("silhouette")), defaultImageSize / 2)
                    .find<VolumeOverlay>()
                    ->interior.empty());
        QVERIFY(!cutAt(withPassCursor(volumes, QString("sides")), defaultImageSize / 2)
                     .find<VolumeOverlay>()
                     ->interior.empty());
    }

    void zoomAndPanTrackCursor()
    {
        const QRectF area(10, 20, 400, 300);
        SectionViewport window{{1, 2}, {8, 3}};
        const glm::dvec2 point = window.fromScreen(area, {100, 50});
        window.zoom(area, {100, 50}, 4);
        QCOMPARE(window.pixelsPerUnit(area), 200.0);
        window.pan(area, {5, -7});
        QCOMPARE(window.toScreen(area, point), QPointF(105, 43));
    }

    void shadesVolumeAndExportsLabelsAsText()
    {
        SceneState state = makeSceneState(cubeAtNoon(), "volume");
        state.scene.objects[0].name = "<b>&floor";
        const CrossSection section = cutAt(state, projectPointToPixel(state.scene, {0, 0, 0}));
        const SectionViewport window{{0, 1}, {8, 5}};
        const Figure figure = [&](QPainter& painter, const QRectF& area) {
            paintSection(painter, area, section, window);
        };
        const QImage image = renderFigureToImage(figure, {800, 500});
        const auto colorAt = [&](glm::vec3 world) {
            return image.pixelColor(window.toScreen(image.rect(), section.basis.flatten(world)).toPoint());
        };
        QCOMPARE(colorAt({0, 1.6f, -2}), Qt::white);
        QCOMPARE_LT(colorAt({0, 1.6f, -0.6f}).lightness(), 230);

        QXmlStreamReader svg(renderFigureToSvg(figure, {800, 500}));
        QString text;
        while (!svg.atEnd())
            text += svg.readNext() == QXmlStreamReader::Characters ? svg.text().toString() : "";
        QVERIFY(!svg.hasError() && text.contains("<b>&floor, in shadow") && text.contains("+1"));
    }
};

QTEST_MAIN(SectionTest)
#include "SectionTest.moc"
