#include "renderer/io/BuiltInScenes.h"
#include "renderer/scene/ParametricSurface.h"
#include "renderer/scene/Shapes.h"
#include "renderer/techniques/shadow_volume/FastSilhouette.h"
#include "tests/support/Checks.h"
#include "tests/support/Scenes.h"

using namespace shadowlab;
using namespace shadowlab::test;

namespace {

/// Square sheets, one above the other, as one mesh.
MeshData stackOfSheets(int count)
{
    MeshData data;
    for (int i = 0; i < count; ++i)
        addSurface(data, {1, 1}, [&](float u, float v) { return glm::vec3(2 * u, 2 + float(i) / 256, 2 * v); });
    return data;
}

/// Like a scan's, their sides are long and much thinner than a pixel.
MeshData cloudOfFlakes(int count)
{
    SeededRandom random(1);
    MeshData data;
    for (int i = 0; i < count; ++i) {
        const glm::vec3 place = random.within({-4, 2, -1}, {-3.5f, 2.5f, 2});
        for (int corner = 0; corner < 3; ++corner) {
            data.indices.push_back(Index(data.vertices.positions.size()));
            data.vertices.positions.push_back(place + random.within(glm::vec3(0), glm::vec3(0.005f)));
        }
    }
    return data;
}

/// Under a steep sun, the middle of the shadow is in every one of the volumes.
SceneState underSteepSun(const std::vector<Object>& objects)
{
    Scene scene = makeFloorScene(objects);
    scene.lights = {{.type = Light::Type::Directional, .direction = {-0.3f, -1, 0.1f}}};
    return makeSceneState(scene, "volume");
}

bool usesZFail(const SceneState& state)
{
    return buildFramePlan(state).notes[0].startsWith("Z-fail");
}

} // namespace

class VolumeTest : public QObject {
    Q_OBJECT

    RenderFixture m_fixture;

    float countAt(const SceneState& state, glm::vec3 point)
    {
        return m_fixture.values(state, View::Stencil)[projectPointToPixel(state.scene, point)];
    }
    glm::ivec3 colorAt(const SceneState& state, glm::vec3 point)
    {
        return m_fixture.renderImage(state)[projectPointToPixel(state.scene, point)];
    }

private slots:
    void convexCasterCountsOne()
    {
        for (const double mirror : {1, -1}) {
            for (const char* method : {"volume.method=zpass", "volume.method=zfail"}) {
                Object cube = makeShapeObject("cube", 2, {-1, 2, 0}, {20, 30, 0});
                cube.scale.x = mirror;
                const Array2D<float> counts =
                    m_fixture.values(makeSceneState(makeFloorScene({cube}), "volume", {method}), View::Stencil);
                QCOMPARE(std::ranges::min(counts.cells), 0.f);
                QCOMPARE(std::ranges::max(counts.cells), 1.f);
            }
        }
    }

    void overlappingVolumesCountTwo()
    {
        QCOMPARE_GT(std::ranges::count(m_fixture.values(builtInScene("two-cubes"), View::Stencil).cells, 2.f), 200);
    }

    void frontFacesIncrementAndBackFacesDecrement()
    {
        SceneState state = underSteepSun({makeShapeObject("cube", 2, {0, 3, 0})});
        state.scene.lights[0].direction = {0, -1, 0};
        const glm::vec3 inShadow(0, 0, 0), seenThroughVolume(0, 0, -2);
        const auto countsAfter = [&](const char* pass) {
            return std::pair(countAt(withPassCursor(state, pass), inShadow),
                             countAt(withPassCursor(state, pass), seenThroughVolume));
        };
        QCOMPARE(countsAfter("caps"), std::pair(0.f, 0.f));
        QCOMPARE(countsAfter("front-faces"), std::pair(1.f, 1.f));
        QCOMPARE(countsAfter("back-faces"), std::pair(1.f, 0.f));
        QVERIFY(colorAt(withPassCursor(state, "back-faces"), seenThroughVolume) == colorAt(state, inShadow));
        QCOMPARE(
            countDifferentPixels(m_fixture.renderImage(withPassCursor(state, "light")), m_fixture.renderImage(state)),
            0);
    }

    void triangleSoupsMatchGroundTruth()
    {
        for (unsigned seed = 0; seed < 30; ++seed) {
            SeededRandom random(seed);
            Object soup = makeMeshObject(makeRandomTriangleSoup(random));
            soup.scale = {seed % 2 ? 4 : -4, 3, 4};
            soup.translate = {-1, 2.5, 0};
            for (const char* method : {"volume.method=zpass", "volume.method=zfail"})
                VERIFY_AT_MOST_WRONG(
                    countMaskErrors(m_fixture, makeSceneState(makeFloorScene({soup}), "volume", {method})), 1);
        }
    }

    void sliverFacesCancel()
    {
        SceneState state = makeSceneState(makeFloorScene({makeMeshObject(cloudOfFlakes(40'000))}), "volume");
        state.scene.lights = {{.type = Light::Type::Directional, .direction = {3, -1, 0}}};
        int miscounted = 0;
        for (glm::ivec2 size(640, 400); size.x < 650; ++size.x) {
            const Array2D<float> counts = m_fixture.values(state, View::Stencil, size);
            // The flakes are left of these columns, and their shadows are right of them.
            const int first = projectPointToPixel(state.scene, {-3, 2, -1}, size).x,
                      last = projectPointToPixel(state.scene, {1, 0, -1}, size).x;
            for (glm::ivec2 at(first, 0); at.y < size.y; ++at.y)
                for (at.x = first; at.x <= last; ++at.x)
                    miscounted += counts[at] != 0;
        }
        QCOMPARE(miscounted, 0);
    }

    void autoMethodIsCorrectAtShadowBoundary()
    {
        // The near plane is large, so that the edge often runs through it.
        SceneState state = builtInScene("inside-shadow");
        state.scene.camera.nearPlane = 0.6f;
        SeededRandom random(1);
        int zFail = 0;
        constexpr int cameras = 60;
        for (int i = 0; i < cameras; ++i) {
            state.scene.camera.position = random.within({-3, 0.7f, -2}, {3, 4, 7});
            state.scene.camera.target = random.within({-4, -2, -4}, {4, 0, 4});
            zFail += usesZFail(state);
            VERIFY_AT_MOST_WRONG(countMaskErrors(m_fixture, state), 2);
        }
        QVERIFY2(zFail > 10 && zFail < cameras - 10, QByteArray::number(zFail));
    }

    void zFailIsCorrectInsideShadow()
    {
        const SceneState state = builtInScene("inside-shadow"), forced = withSettings(state, {"volume.method=zpass"});
        const Errors errors = countMaskErrors(m_fixture, forced);
        QVERIFY2(errors.wronglyLit > 1000 && errors.wronglyDark > 1000, errors.text());
        QCOMPARE(std::ranges::min(m_fixture.values(forced, View::Stencil).cells), -1.f);
        VERIFY_AT_MOST_WRONG(countMaskErrors(m_fixture, withSettings(state, {"volume.method=zfail"})), 0);
    }

    void stencilOverflowStaysShadowed()
    {
        std::vector<Object> sheets(256, makeMeshObject(stackOfSheets(1)));
        for (std::size_t i = 0; i < sheets.size(); ++i)
            sheets[i].translate.y = double(i) / 256;
        // In a far larger mesh, the pile is smaller than a cell of the grid that looks for it.
        MeshData vast = stackOfSheets(256);
        for (const float far : {-430.f, 500.f})
            addSurface(vast, {1, 1}, [&](float u, float v) { return glm::vec3(far + u, 2, far + v); });
        for (const SceneState& state : {underSteepSun(sheets), underSteepSun({makeMeshObject(vast)}),
                                        underSteepSun({makeMeshObject(stackOfSheets(256))}),
                                        underSteepSun({makeMeshObject(stackOfSheets(512))})}) {
            const Array2D<Expected> floor =
                traceReferenceVisibility(state.scene, defaultImageSize, ComparedSurfaces::PlanesOnly);
            QCOMPARE(countAt(withPassCursor(state, "back-faces"), {0.1f, 0, 1.3f}), 0.f);
            for (const char* method : {"volume.method=zpass", "volume.method=zfail"})
                VERIFY_AT_MOST_WRONG(countMaskErrors(m_fixture.mask(withSettings(state, {method})), floor), 0);
        }
        QVERIFY(!collectPassIds(buildFramePlan(underSteepSun({makeMeshObject(stackOfSheets(20))})).passes)
                     .contains("wide-count"));
    }

    void modulativeShadowsKeepHighlightsAndDimEmission()
    {
        const SceneState right = builtInScene("glow"), simple = withSettings(right, {"volume.simple=true"});
        const glm::vec3 lantern = right.scene.objects[3].translate, ball = right.scene.objects[2].translate;
        QCOMPARE(colorAt(right, lantern).r, 255);
        QCOMPARE_LT(colorAt(simple, lantern).r, 128);

        const Scene& scene = right.scene;
        const glm::vec3 halfWay = glm::normalize(glm::normalize(scene.camera.position - ball) +
                                                 glm::normalize(scene.lights[0].position - ball));
        const glm::vec3 highlight = ball + 0.75f * halfWay;
        SceneState ambientOnly = right;
        ambientOnly.scene.lights.clear();
        QVERIFY(colorAt(right, highlight) == colorAt(ambientOnly, highlight));
        QCOMPARE_GT(colorAt(simple, highlight).r, 2 * colorAt(simple, ball).r);
    }

    void shortExtrusionErrorsDependOnMethod()
    {
        SceneState state = builtInScene("short-extrusion");
        const Errors zPass = countMaskErrors(m_fixture, state),
                     zFail = countMaskErrors(m_fixture, withSettings(state, {"volume.method=zfail"}));
        QVERIFY2(zPass.wronglyDark > 100 && zPass.wronglyLit > 50, zPass.text());
        QVERIFY2(zFail.wronglyDark == 0 && zFail.wronglyLit > 50, zFail.text());
        QVERIFY(usesZFail(withSettings(state, {"volume.method=auto"})));
        state.scene.objects[1].extrusion = 8;
        VERIFY_AT_MOST_WRONG(countMaskErrors(m_fixture, state), 0);
    }

    void closedMeshRuleLeaksOnlyAtOpenEdges()
    {
        const QStringList textbook{"volume.silhouette=closed"};
        VERIFY_AT_MOST_WRONG(countMaskErrors(m_fixture, builtInScene("bridge")), 0);
        QCOMPARE_GT(countMaskErrors(m_fixture, withSettings(builtInScene("bridge"), textbook)).wrong(), 300);
        VERIFY_AT_MOST_WRONG(countMaskErrors(m_fixture, withSettings(builtInScene("two-cubes"), textbook)), 0);
    }

    void shadowModelReplacesCaster()
    {
        Object ball = makeShapeObject("sphere", 2, {-1, 3, 0});
        ball.shadowModel = Object::ofShape("cube", 1).source;
        // What the rays see: an unseen cube that casts, round a ball that does not.
        Scene expected = makeFloorScene({ball, makeShapeObject("cube", 2, ball.translate)});
        expected.objects[1].casts = expected.objects[2].visible = false;
        const Array2D<Expected> floor =
            traceReferenceVisibility(expected, defaultImageSize, ComparedSurfaces::PlanesOnly);
        for (const char* method : {"volume.method=zpass", "volume.method=zfail"})
            VERIFY_AT_MOST_WRONG(
                countMaskErrors(m_fixture.mask(makeSceneState(makeFloorScene({ball}), "volume", {method})), floor), 0);
        QVERIFY(buildFramePlan(makeSceneState(makeFloorScene({ball}), "volume"))
                    .notes.join(' ')
                    .contains("12 triangles cast for 3,968"));
    }

    void volumeIsCachedUntilLightOrCasterChanges()
    {
        SceneState state = builtInScene("moving");
        const auto isReused = [&] { return m_fixture.frame(state).plan.passes[1].fromCache; };
        QVERIFY(!isReused());
        state.scene.camera.orbit({20, 5});
        QVERIFY(isReused());
        VERIFY_AT_MOST_WRONG(countMaskErrors(m_fixture, state), 2);
        state.scene.time = 0.5;
        QVERIFY(!isReused());
        VERIFY_AT_MOST_WRONG(countMaskErrors(m_fixture, state), 2);
        state.scene.lights[0].turn(5);
        QVERIFY(!isReused());
    }

    void cubeSeenFromCornerHasHexagonalSilhouette()
    {
        const std::vector<SilhouetteEdge> edges =
            findSilhouetteEdges(*builtInShape("cube"), {3, 4, 5, 1}, SilhouetteRule::ClosedMesh);
        QCOMPARE(edges.size(), 6U);
        QCOMPARE(std::ranges::count(edges, 1U, &SilhouetteEdge::count), 6);
    }

    void fastSilhouetteEqualsReference()
    {
        SeededRandom random(1);
        std::vector<SharedMesh> meshes{makeBumpyBall(20, 0.8f).source.mesh};
        for (const QString& shape : shapeNames())
            meshes.push_back(builtInShape(shape));
        for (int i = 0; i < 20; ++i)
            meshes.push_back(buildMesh(makeRandomTriangleSoup(random)));

        std::size_t edgeCount = 0;
        for (const SharedMesh& mesh : meshes) {
            for (const SilhouetteRule rule :
                 {SilhouetteRule::ClosedMesh, SilhouetteRule::AnyMesh, SilhouetteRule::BackFaces}) {
                // A point light outside the bounds, one inside them, and a directional light.
                for (const glm::vec2 scaleAndW : {glm::vec2(5, 1), {0.3f, 1}, {1, 0}}) {
                    const glm::vec4 light(scaleAndW.x * random.within(glm::vec3(-1), glm::vec3(1)), scaleAndW.y);
                    std::vector<SilhouetteEdge> expected = findSilhouetteEdges(*mesh, light, rule);
                    std::vector<SilhouetteEdge> actual =
                        findSilhouetteEdgesFast(mesh->topology, classifyTriangles(*mesh, light, rule), rule);
                    std::ranges::sort(expected);
                    std::ranges::sort(actual);
                    QVERIFY(actual == expected);
                    edgeCount += expected.size();
                }
            }
        }
        QCOMPARE_GT(edgeCount, 1000U);
    }
};

QTEST_GUILESS_MAIN(VolumeTest)
#include "VolumeTest.moc"
