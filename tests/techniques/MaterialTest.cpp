// Materials under every technique, against analytic colours and shadows.

#include "renderer/scene/ParametricSurface.h"
#include "tests/support/Checks.h"
#include "tests/support/Scenes.h"

#include <QImage>

using namespace shadowlab;
using namespace shadowlab::test;

namespace {

const QStringList shadowTechniques{"planar", "map", "volume", "raytrace"};

/// One row of texels.
MaterialTexture makeTexture(const std::vector<QColor>& texels)
{
    QImage image(int(texels.size()), 1, QImage::Format_RGBA8888);
    for (int x = 0; x < image.width(); ++x)
        image.setPixelColor(x, 0, texels[x]);
    return {.image = std::make_shared<const QImage>(image), .isNearest = true};
}

/// A card that faces up, from -1 to 1 in x and z, at y = 2. Its u increases with x.
MeshData makeCard(const Material& material)
{
    MeshData data{.materials = {material}};
    addQuad(data, {-1, 2, 1}, {2, 0, 0}, {0, 0, -2});
    return data;
}

/// The light is straight above, so the shadow of the card lies under it, where the camera sees it.
Scene makeCardScene(const MeshData& card)
{
    Scene scene = makeFloorScene({makeMeshObject(card)});
    scene.camera.position = {0, 5, 6};
    scene.lights = {{.type = Light::Type::Directional, .direction = {0, -1, 0}}};
    return scene;
}

} // namespace

class MaterialTest : public QObject {
    Q_OBJECT

    RenderFixture m_fixture;

    glm::vec3 readColor(const Scene& scene, glm::vec3 point, const QString& technique = "map")
    {
        return glm::vec3(m_fixture.renderImage(makeSceneState(scene, technique))[projectPointToPixel(scene, point)]) /
               255.f;
    }

    /// The floor's visibility at `count` points across the card's shadow, as digits.
    QString readShadow(const Scene& scene, const QString& technique, int count)
    {
        const Array2D<float> mask = m_fixture.mask(makeSceneState(scene, technique));
        QString digits;
        for (int i = 0; i < count; ++i)
            digits += QString::number(
                std::lround(mask[projectPointToPixel(scene, {(2.f * float(i) + 1) / float(count) - 1, 0, 0})]));
        return digits;
    }

    static bool isNear(glm::vec3 actual, glm::vec3 expected) { return glm::distance(actual, expected) < 0.02f; }

private slots:
    void wrapModesShapeTheShadow()
    {
        for (const auto& [wrap, expected] :
             {std::pair(Wrap::Repeat, "010101"), {Wrap::Mirror, "011001"}, {Wrap::Edge, "011111"}}) {
            Material material{.texture = makeTexture({Qt::white, Qt::transparent}), .alphaMode = AlphaMode::Mask};
            material.texture.wrapS = wrap;
            MeshData card = makeCard(material);
            for (glm::vec2& uv : card.vertices.uvs)
                uv.x *= 3;
            for (const char* technique : {"planar", "map", "raytrace"})
                QCOMPARE(readShadow(makeCardScene(card), technique, 6), expected);
        }
    }

    void alphaTestMultipliesFactorTextureAndVertexAlpha()
    {
        // 0.8 × 0.8 × u passes 0.4 from u = 0.625.
        MeshData card = makeCard({.texture = makeTexture({QColor(255, 255, 255, 204)}),
                                  .alphaMode = AlphaMode::Mask,
                                  .opacity = 0.8f,
                                  .cutoff = 0.4f});
        for (const glm::vec2 uv : card.vertices.uvs)
            card.vertices.colors.emplace_back(255, 255, 255, 255 * uv.x);
        for (const char* technique : {"planar", "map", "raytrace"})
            QCOMPARE(readShadow(makeCardScene(card), technique, 8), "11111000");

        card.materials[0].alphaMode = AlphaMode::Opaque;
        QCOMPARE(readShadow(makeCardScene(card), "map", 8), "00000000");
    }

    void translucentSurfaceBlendsAndCastsNothing()
    {
        for (const float opacity : {0.f, 0.25f}) {
            const Scene scene = makeCardScene(
                makeCard({.color = {1, 0, 0}, .alphaMode = AlphaMode::Blend, .opacity = opacity, .isUnlit = true}));
            Scene empty = scene;
            empty.objects.pop_back();
            const glm::vec3 expected = glm::mix(readColor(empty, {0, 2, 0}), {1, 0, 0}, opacity);
            for (const QString& technique : shadowTechniques) {
                QVERIFY2(isNear(readColor(scene, {0, 2, 0}, technique), expected), qPrintable(technique));
                QCOMPARE(readShadow(scene, technique, 2), "11");
            }
        }
    }

    void opaqueTexelsOfBlendedTextureCast()
    {
        const Scene scene = makeCardScene(
            makeCard({.texture = makeTexture({Qt::white, QColor(255, 255, 255, 150)}), .alphaMode = AlphaMode::Blend}));
        for (const char* technique : {"planar", "map", "raytrace"})
            QCOMPARE(readShadow(scene, technique, 2), "01");
    }

    void translucentSurfaceReceivesMapShadow()
    {
        Scene scene = makeCardScene(makeCard({.alphaMode = AlphaMode::Blend, .opacity = 0.8f}));
        scene.objects.push_back(makeShapeObject("cube", 1, {-0.5, 9, 0}));
        QCOMPARE_LT(readColor(scene, {-0.5f, 2, 0}).r, readColor(scene, {0.5f, 2, 0}).r - 0.3f);
    }

    void singleSidedSurfaceCastsOnlyFromItsFront()
    {
        Scene scene = makeCardScene(makeCard({.color = {1, 0, 0}, .isSingleSided = true}));
        for (const QString& technique : shadowTechniques) {
            scene.objects[1].scale = {-1, 1, 1}; // Mirroring keeps the front.
            scene.objects[1].translate.y = 0;
            QCOMPARE(readShadow(scene, technique, 2), "00");
            QCOMPARE_LT(readColor(scene, {0, 2, 0}, technique).g, 0.3f);

            scene.objects[1].scale = {1, -1, 1};
            scene.objects[1].translate.y = 4;
            QCOMPARE(readShadow(scene, technique, 2), "11");
            QCOMPARE_GT(readColor(scene, {0, 2, 0}, technique).g, 0.7f);
        }
    }

    void singleSidedSoupMatchesRayTracing()
    {
        for (unsigned seed = 1; seed <= 8; ++seed) {
            SeededRandom random(seed);
            MeshData soup = makeRandomTriangleSoup(random);
            soup.materials = {{.isSingleSided = true}};
            soup.vertices.uvs.resize(soup.vertices.positions.size());
            addBox(soup, {{0.7f, -0.3f, -0.3f}, {1.2f, 0.3f, 0.3f}}, 0, seed % 2 ? Facing::Inward : Facing::Outward);
            Scene scene = makeFloorScene({makeMeshObject(soup)});
            scene.objects[1].scale = glm::dvec3(3);
            scene.objects[1].translate.y = 2;
            for (const char* technique : {"planar", "map", "volume"})
                VERIFY_AT_MOST_WRONG(countMaskErrors(m_fixture, makeSceneState(scene, technique)), 6);
        }
    }

    void outlineShellLeavesItsContentsLit()
    {
        MeshData data{.materials = {{.color = {1, 0, 0}, .specular = 0, .isSingleSided = true},
                                    {.color = {0, 0, 1}, .isSingleSided = true}}};
        addBox(data, {{-1, 1, -1}, {1, 2, 1}}, 0);
        addBox(data, {{-1, 1, -1}, {1, 2, 1}}, 1, Facing::Inward);
        addBox(data, {{-1.1f, 0.9f, -1.1f}, {1.1f, 2.1f, 1.1f}}, 1, Facing::Inward);
        const Scene scene = makeCardScene(data);
        for (const QString& technique : shadowTechniques)
            QVERIFY2(isNear(readColor(scene, {0, 2, 0}, technique), {1, 0, 0}), qPrintable(technique));
    }

    void emissionTextureUsesItsOwnCoordinates()
    {
        MeshData card = makeCard({.color = {0, 0, 0},
                                  .specular = 0,
                                  .emission = {1, 0.5f, 1},
                                  .emissionTexture = makeTexture({Qt::red, Qt::green})});
        QVERIFY(isNear(readColor(makeCardScene(card), {0.5f, 2, 0}), {0, 0.5f, 0}));
        for (const glm::vec2 uv : card.vertices.uvs)
            card.vertices.emissionUvs.push_back(1.f - uv);
        for (const QString& technique : shadowTechniques)
            QVERIFY(isNear(readColor(makeCardScene(card), {0.5f, 2, 0}, technique), {1, 0, 0}));
    }

    void normalMapTiltsTheShadingNormal()
    {
        // The left half tilts by 45° towards +u, which is +x, and the right half towards +v, which is −z.
        Scene scene =
            makeCardScene(makeCard({.color = {1, 1, 1},
                                    .specular = 0,
                                    .normalTexture = makeTexture({QColor(218, 128, 218), QColor(128, 218, 218)})}));
        scene.ambient = {};
        for (const glm::vec3 toLight : {glm::vec3(1, 1, 0), {0, 1, -1}}) {
            scene.lights[0].direction = -toLight;
            const auto getExpected = [&](glm::vec3 normal) {
                return scene.lights[0].strength() * glm::dot(normal, toLight) / 2.f;
            };
            QVERIFY(isNear(readColor(scene, {-0.5f, 2, 0}), getExpected({1, 1, 0})));
            QVERIFY(isNear(readColor(scene, {0.5f, 2, 0}), getExpected({0, 1, -1})));
        }
    }

    void coarseSphereHasContinuousTerminator()
    {
        MeshData data{.materials = {{.specular = 0}}};
        addSurface(data, {12, 6}, [](float u, float v) {
            return rotateAboutY({0, -std::cos(glm::radians(180 * v)), std::sin(glm::radians(180 * v))}, 360 * u);
        });
        data.vertices.normals = data.vertices.positions;
        const Scene scene{.camera = {.position = {0, 0, 2}, .fov = 30},
                          .lights = {{.type = Light::Type::Directional, .direction = {1, -0.6f, -0.1f}}},
                          .objects = {makeMeshObject(data)}};
        for (const char* technique : {"map", "volume"}) {
            const Array2D<glm::u8vec4> image = m_fixture.renderImage(makeSceneState(scene, technique));
            int maxStep = 0;
            for (glm::ivec2 pixel(0); pixel.y < image.size.y; ++pixel.y)
                for (pixel.x = 60; pixel.x < 180; ++pixel.x)
                    maxStep = std::max(maxStep, std::abs(image[pixel].r - image[pixel + glm::ivec2(1, 0)].r));
            QCOMPARE_LE(maxStep, 3);
        }
    }
};

QTEST_GUILESS_MAIN(MaterialTest)
#include "MaterialTest.moc"
