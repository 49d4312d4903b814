// The scene that a model opens in, and the shadows of large, distant and enclosed scenes under the default settings.

#include "renderer/io/ModelScene.h"
#include "renderer/io/SceneReader.h"
#include "renderer/io/SceneWriter.h"
#include "renderer/scene/ModelLayout.h"
#include "renderer/scene/ParametricSurface.h"
#include "tests/analysis/ProbeFixture.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace shadowlab;
using namespace shadowlab::test;

namespace {

constexpr Bounds roomBounds{{-5, 0, -3}, {5, 3, 3}}, blockBounds{{-1, 0, -1}, {0.5f, 1, 0}};

Scene openModel(const MeshData& data)
{
    return makeSceneForModel(makeMeshObject(data).source);
}

glm::vec3 toModelSpace(const Scene& scene, glm::vec3 point)
{
    return transformPoint(glm::inverse(scene.objects.back().worldFromModel(scene.objects.back().mesh(), 0)), point);
}

MeshData makeRoom(Facing facing, const QString& omittedSides = {}, const Bounds& bounds = roomBounds)
{
    MeshData data;
    addBox(data, bounds, 0, facing, omittedSides);
    addBox(data, blockBounds);
    return data;
}

/// Hills that shadow each other, with a level clearing at the origin.
Object makeTerrain(float side)
{
    MeshData data;
    addSurface(data, {60, 60}, [&](float u, float v) {
        const glm::vec2 position = (glm::vec2(u, v) - 0.5f) * side;
        const float amplitude = side / 50 * glm::smoothstep(side / 20, side / 5, glm::length(position));
        return glm::vec3(position.x, amplitude * std::sin(40 * u) * std::sin(40 * v), -position.y);
    });
    return makeMeshObject(data);
}

Scene makeGroundScene(const Object& ground, const Light& light)
{
    return {.camera = {.position = {2, 2, 4}, .target = {0, 0.5f, 0}, .farPlane = 1000},
            .lights = {light},
            .objects = {makeShapeObject("teapot", 2, {0, 0, 0}), ground}};
}

SceneState parse(const QString& text)
{
    Assets assets;
    return parseScene(text, "/", assets);
}

} // namespace

class ModelSceneTest : public QObject {
    Q_OBJECT

    RenderFixture m_fixture;

    Errors countErrors(const Scene& scene, const QStringList& settings = {}, int margin = 1)
    {
        return countMaskErrors(m_fixture, makeSceneState(scene, "map", settings), margin);
    }

private slots:
    void interiorOpensFromInsideAndLit()
    {
        MeshData singleSided = makeRoom(Facing::Inward);
        singleSided.materials[0].isSingleSided = true;
        const Bounds corridor{{-1.5f, 0, -20}, {1.5f, 3, 20}};
        for (const auto& [data, bounds] : {std::pair(makeRoom(Facing::Inward), roomBounds),
                                           {makeRoom(Facing::Outward), roomBounds},
                                           {singleSided, roomBounds},
                                           {makeRoom(Facing::Inward, "-z +z", corridor), corridor}}) {
            const Scene scene = openModel(data);
            QVERIFY(bounds.contains(toModelSpace(scene, scene.camera.position)));
            QVERIFY(bounds.contains(toModelSpace(scene, scene.lights[0].position)));
            const Errors errors = countErrors(scene);
            QVERIFY2(errors.lit > 20'000 && errors.wrong() < 10, errors.text());
        }
    }

    void openBoxIsSeenFromItsOpenSide()
    {
        const Scene scene = openModel(makeRoom(Facing::Inward, "-x", {{-2, 0, -2}, {2, 4, 2}}));
        QCOMPARE_LT(toModelSpace(scene, scene.camera.position).x, -4);
        QCOMPARE_GT(countErrors(scene).lit, 15'000);
    }

    void solidsAndContainersOpenFromOutside()
    {
        MeshData crate, invertedCrate, cup = makeRoom(Facing::Inward, "+y", {{-2, 0, -2}, {2, 4, 2}});
        addBox(crate, roomBounds);
        addBox(invertedCrate, roomBounds, 0, Facing::Inward);
        MeshData doubled = crate;
        doubled.materials[0].isSingleSided = true;
        MeshData outlined = doubled;
        addBox(doubled, roomBounds, 0, Facing::Inward);
        addBox(outlined, {roomBounds.min * 1.2f, roomBounds.max * 1.2f}, 0, Facing::Inward);
        for (const MeshData& data : {crate, invertedCrate, cup, doubled, outlined, makeRoom(Facing::Outward, "-z")}) {
            const Scene scene = openModel(data);
            QCOMPARE_GT(scene.camera.position.y, scene.bounds().max.y);
        }
    }

    void skyDomeBecomesBackdrop()
    {
        MeshData data{.materials = {{}, {.color = {0, 0, 1}, .isSingleSided = true}}};
        addBox(data, blockBounds);
        addBox(data, {glm::vec3(-50), glm::vec3(50)}, 1, Facing::Inward);
        const Scene scene = openModel(data);
        QCOMPARE(scene.objects.back().mesh().bounds.size(), blockBounds.size());
        const Array2D<glm::u8vec4> image = m_fixture.renderImage(makeSceneState(scene, "map"));
        QCOMPARE(image[glm::ivec2(0, image.size.y - 1)], glm::u8vec4(0, 0, 255, 255));
        QCOMPARE_GT(countErrors(scene).lit, 10'000);
    }

    void strayPartAndVastGroundAreNotFramed()
    {
        MeshData block;
        addBox(block, blockBounds);
        MeshData withStray = block, withGround = block;
        addBox(withStray, {{-200, -90, 0}, {-199.9f, -89.9f, 0.1f}});
        addBox(withGround, {{-200, -1, -200}, {200, 0, 200}});
        QCOMPARE(analyzeLayout(makeMeshObject(withStray).mesh()).strayPartCount, 1U);
        for (const MeshData& data : {withStray, withGround}) {
            const Scene scene = openModel(data);
            QCOMPARE_LT(glm::distance(scene.camera.position, openModel(block).camera.position), 1e-3f);
            const Errors errors = countErrors(scene);
            QVERIFY2(errors.dark > 1000 && errors.wrong() < 10, errors.text());
        }
    }

    void embeddedCameraAndLightAreUsedUntilReset()
    {
        MeshData data;
        addBox(data, blockBounds);
        const Scene withDefaults = openModel(data);
        data.setup = {Camera{.position = {4, 1, 0}, .target = {3, 0.9f, -0.1f}, .fov = 30}, {{.position = {3, 5, -3}}}};
        Scene scene = openModel(data);
        QVERIFY(usesEmbeddedSetup(scene));
        QCOMPARE(scene.camera.fov, 30);
        QCOMPARE_LT(glm::distance(toModelSpace(scene, scene.camera.position), {4, 1, 0}), 1e-4f);
        QCOMPARE_LT(glm::distance(toModelSpace(scene, scene.lights[0].position), {3, 5, -3}), 1e-4f);
        resetCameraAndLights(scene);
        QVERIFY(scene.camera == withDefaults.camera && scene.lights == withDefaults.lights);

        // A camera that looks away, and a light inside the solid.
        data.setup = {Camera{.position = {4, 1, 0}, .target = {5, 1, 0}}, {{.position = blockBounds.centre()}}};
        QVERIFY(!usesEmbeddedSetup(openModel(data)));
    }

    void backlitModelGetsAFillLight()
    {
        MeshData data;
        addBox(data, blockBounds);
        data.setup.lights = {{.type = Light::Type::Directional, .direction = {0, 0, 1}}};
        const Scene scene = openModel(data);
        QCOMPARE(scene.lights.size(), 2U);
        QCOMPARE(scene.lights[0].direction, glm::vec3(0, 0, 1));
    }

    void largeGroundKeepsTheShadowSharp()
    {
        for (const double side : {200.0, 1000.0}) {
            Object slab = makeShapeObject("cube", 1, {0, -0.5, 0});
            slab.scale = {side, 1, side};
            for (const Object& ground : {slab, makeTerrain(float(side))}) {
                for (const Light& light : {Light{.position = {-80, 90, 60}}, Light{.position = {-800, 900, 600}},
                                           Light{.type = Light::Type::Directional, .direction = {1, -1, -0.7f}}}) {
                    const Errors errors = countErrors(makeGroundScene(ground, light));
                    QVERIFY2(errors.dark > 300 && errors.wrong() <= errors.dark / 50, errors.text());
                }
            }
        }
        QCOMPARE_GT(countErrors(makeGroundScene(makeTerrain(1000), {.position = {-800, 900, 600}}), {"map.fit=casters"})
                        .wrong(),
                    200);
    }

    void pointLightCascadesSuitEveryFilterAndTheProbe()
    {
        const Scene scene = makeGroundScene(makeTerrain(400), {.position = {-80, 90, 60}});
        for (const char* filter : {"nearest", "pcf", "poisson", "pcss"})
            VERIFY_AT_MOST_WRONG(countErrors(scene, {QString("map.filter=") + filter}, 2), 10);
        const Probe probe =
            probeAt(m_fixture, makeSceneState(scene, "map"), projectPointToPixel(scene, {0.9f, 0, -0.5f}));
        QVERIFY(!probe.lit && !probe.diagnosis);
        QCOMPARE(probe.find<ShadowMapProbe>()->cascade, 0);
        QCOMPARE(probe.find<ShadowMapProbe>()->occluder->name, "teapot");
    }

    void fitToViewKeepsTheTexelGridWhileTheCameraMoves()
    {
        for (const char* cascades : {"map.cascades=auto", "map.cascades=1"}) {
            SceneState state = makeSceneState(makeGroundScene(makeTerrain(400), {.position = {-80, 90, 60}}), "map",
                                              {"map.fit=visible", cascades});
            state.scene.camera.farPlane = 30;
            const auto getTexelPosition = [&] {
                return glm::vec2(projectPoint(buildFramePlan(state).findData<ShadowMap>()->textureFromWorld(), {})) *
                       1024.f;
            };
            // The texels change size in rare steps, and otherwise move by whole texels.
            const glm::vec2 start = getTexelPosition();
            int stepCount = 0;
            for (int frame = 0; frame < 30; ++frame) {
                const glm::vec2 before = getTexelPosition();
                state.scene.camera.pan({0.011f, 0.002f});
                const glm::vec2 shift = getTexelPosition() - before;
                stepCount += glm::distance(shift, glm::round(shift)) > 0.01f;
            }
            QCOMPARE_LE(stepCount, 1);
            QCOMPARE_GT(glm::distance(start, getTexelPosition()), 5);
        }
    }

    void sealedRoomHasNoLightInItsCorners()
    {
        Scene scene{.camera = {.position = {4, 1.5f, 2.5f}, .target = {-3, 1.2f, -2}, .fov = 70},
                    .objects = {makeMeshObject(makeRoom(Facing::Inward))}};
        for (const Light& light : {Light{.type = Light::Type::Directional, .direction = {1, -0.7f, 0.4f}},
                                   Light{.position = {-20, 6, -9}}, Light{.position = {-6, 2, -1}}}) {
            scene.lights = {light};
            QCOMPARE(countErrors(scene, {}, 0).wronglyLit, 0);
        }
        QCOMPARE_GT(countErrors(scene, {"map.bias=1.01"}, 0).wronglyLit, 0);

        // Thick walls need no normal offset, which would shift every shadow a little.
        scene.objects.clear();
        for (int axis = 0; axis < 3; ++axis) {
            for (const float side : {-1.f, 1.f}) {
                Object& wall = scene.objects.emplace_back(makeShapeObject("cube", 1, roomBounds.centre()));
                wall.scale = roomBounds.size() + 0.6f;
                wall.scale[axis] = 0.3;
                wall.translate[axis] += side * (roomBounds.size()[axis] + 0.3f) / 2;
            }
        }
        QVERIFY(!buildFramePlan(makeSceneState(scene, "map")).findData<ShadowMap>()->texelBias.sealsRoom);

        // Sunlight through an open wall still falls without acne.
        scene.objects = {makeMeshObject(makeRoom(Facing::Inward, "+z"))};
        scene.lights = {{.type = Light::Type::Directional, .direction = {-0.6f, -0.4f, -1}}};
        scene.camera.position.z = 0;
        QVERIFY(buildFramePlan(makeSceneState(scene, "map")).findData<ShadowMap>()->texelBias.sealsRoom);
        for (const char* filter : {"map.filter=hardware", "map.filter=pcf"}) {
            const Errors errors = countErrors(scene, {filter});
            QVERIFY2(errors.lit > 3000 && errors.wrong() < 30, errors.text());
        }
    }

    void distantSceneRendersAndSavesAsAtTheOrigin()
    {
        const QString text = R"({"format": 1, "camera": {"position": [%2.1, 2.5, 5], "target": [%1.25, 0.5, 0]},
            "lights": [{"type": "spot", "position": [%2.7, 6, -3], "target": [%1, 0, 0]}],
            "objects": [{"shape": "teapot", "size": 2, "translate": [%1.3, 0, 0]}, {"shape": "plane", "size": 9, "translate": [%1, 0, 0]}]})";
        const SceneState atOrigin = parse(text.arg(0).arg(3));
        for (const int offset : {10'000, 100'001, 50'000'000}) {
            const QString distantText = text.arg(offset).arg(offset + 3);
            const SceneState distant = parse(distantText);
            for (const char* technique : {"planar", "map", "volume", "raytrace"})
                QCOMPARE_LT(countDifferentPixels(m_fixture.renderImage(makeSceneState(atOrigin.scene, technique)),
                                                 m_fixture.renderImage(makeSceneState(distant.scene, technique)), 8),
                            10);

            const QJsonObject saved = toJson(distant, "/"),
                              original = QJsonDocument::fromJson(distantText.toUtf8()).object();
            QCOMPARE(saved["camera"]["position"], original["camera"]["position"]);
            QCOMPARE(saved["lights"], original["lights"]);
            QCOMPARE(saved["objects"], original["objects"]);
            const Probe probe = probeAt(m_fixture, distant, defaultImageSize / 2);
            QCOMPARE_LT(std::abs(probe.toFileSpace(probe.position).x - offset), 2);
        }
    }
};

QTEST_GUILESS_MAIN(ModelSceneTest)
#include "ModelSceneTest.moc"
