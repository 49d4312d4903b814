#include "tests/support/Scenes.h"
#include "renderer/scene/MeshLayers.h"
#include "renderer/scene/ParametricSurface.h"

#include "renderer/scene/Shapes.h"
#include "renderer/techniques/Techniques.h"

namespace shadowlab::test {

SceneState withSettings(SceneState state, const QStringList& settings)
{
    for (const QString& setting : settings) {
        const SettingInfo& info = findSetting(setting.section('=', 0, 0));
        state.settings.set(info, info.parse(setting.section('=', 1)));
    }
    return state;
}

SceneState makeSceneState(Scene scene, const QString& technique, const QStringList& settings)
{
    return withSettings({.scene = std::move(scene), .technique = technique}, settings);
}

Object makeShapeObject(const QString& shape, double size, glm::dvec3 centre, glm::dvec3 degrees)
{
    Object object = Object::ofShape(shape, size);
    object.translate = centre;
    object.rotate = degrees;
    return object;
}

Object makeMeshObject(MeshData data)
{
    return {.name = "mesh", .source = {.mesh = buildLayeredMesh(std::move(data))}};
}

Object makeBumpyBall(int stepCount, float height)
{
    MeshData data;
    addSurface(data, {stepCount, stepCount}, [&](float u, float v) {
        const float turn = glm::radians(360 * u), rise = glm::radians(180 * height * v - 90);
        const float radius = 1 + 0.2f * std::sin(7 * turn) * std::sin(9 * rise) * std::cos(rise);
        return glm::vec3(0, 1.3f, 0) +
               radius * glm::vec3(std::cos(turn) * std::cos(rise), std::sin(rise), -std::sin(turn) * std::cos(rise));
    });
    return makeMeshObject(data);
}

Object makeSkyDome()
{
    Object dome = makeShapeObject("sphere", 80, {0, 0, 0});
    dome.backdrop = true;
    return dome;
}

void addQuad(MeshData& data, glm::vec3 corner, glm::vec3 across, glm::vec3 up, Index material)
{
    const auto first = Index(data.vertices.positions.size());
    for (const glm::vec2 uv : {glm::vec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
        data.vertices.positions.push_back(corner + uv.x * across + uv.y * up);
        data.vertices.uvs.push_back(uv);
    }
    for (const Index vertex : {0, 1, 2, 0, 2, 3})
        data.indices.push_back(first + vertex);
    data.materialOfTriangle.resize(data.indices.size() / 3, material);
}

void addBox(MeshData& data, const Bounds& box, Index material, Facing facing, const QString& omittedSides)
{
    const glm::mat3 edges(box.size().x, 0, 0, 0, box.size().y, 0, 0, 0, box.size().z);
    for (int axis = 0; axis < 3; ++axis) {
        for (const bool isUpper : {false, true}) {
            const int first = isUpper == (facing == Facing::Outward) ? 1 : 2;
            if (!omittedSides.contains(QString(isUpper ? "+" : "-") + "xyz"[axis]))
                addQuad(data, box.min + float(isUpper) * edges[axis], edges[(axis + first) % 3],
                        edges[(axis + 3 - first) % 3], material);
        }
    }
}

Scene makeFloorScene(const std::vector<Object>& objects)
{
    Scene scene{.camera = {.position = {0, 6, 8}, .target = {0, 0.5f, 0}, .nearPlane = 0.2f},
                .lights = {{.position = {-5, 8, 2}}},
                .objects = {Object::ofShape("plane", 12)}};
    scene.objects.append_range(objects);
    return scene;
}

Scene makeScaledScene(Scene scene, double factor)
{
    const auto times = float(factor);
    scene.camera.position *= times;
    scene.camera.target *= times;
    scene.camera.nearPlane *= times;
    scene.camera.farPlane *= times;
    for (Light& light : scene.lights) {
        light.position *= times;
        light.target *= times;
    }
    for (Object& object : scene.objects) {
        object.scale *= factor;
        object.translate *= factor;
    }
    return scene;
}

float SeededRandom::between(float minimum, float maximum)
{
    return glm::mix(minimum, maximum, float(double(m_engine()) / double(std::mt19937::max())));
}

glm::vec3 SeededRandom::within(glm::vec3 minimum, glm::vec3 maximum)
{
    return {between(minimum.x, maximum.x), between(minimum.y, maximum.y), between(minimum.z, maximum.z)};
}

MeshData makeRandomTriangleSoup(SeededRandom& random)
{
    constexpr int points = 7, triangles = 9;
    MeshData data;
    for (int i = 0; i < points; ++i)
        data.vertices.positions.push_back(random.within(glm::vec3(-0.6f), glm::vec3(0.6f)));
    for (int i = 0; i < 3 * triangles; ++i)
        data.indices.push_back(random.below(points));
    return data;
}

Scene makeRandomScene(unsigned seed)
{
    SeededRandom random(seed);
    const QStringList shapes = shapeNames();
    std::vector<Object> objects;
    for (int left = 2 + random.below(4); left > 0; --left) {
        Object& object =
            objects.emplace_back(random.below(3) == 0 ? makeMeshObject(makeRandomTriangleSoup(random))
                                                      : Object::ofShape(shapes[random.below(int(shapes.size()))], 1));
        object.casts = true;
        object.scale = random.within(glm::vec3(1), glm::vec3(3));
        object.scale.x *= random.below(2) == 0 ? 1 : -1;
        object.rotate = random.within(glm::vec3(0), glm::vec3(360));
        object.translate = random.within({-3, 0.3f, -3}, {3, 3.5f, 3});
    }
    Scene scene = makeFloorScene(objects);
    scene.camera.position = random.within({-6, 0.8f, -6}, {6, 6, 6});
    scene.camera.fov = 60;
    scene.lights = {{.type = Light::Type(random.below(3)),
                     .position = random.within({-6, 2, -6}, {6, 9, 6}),
                     .direction = random.within({-1, -1, -1}, {1, -0.4f, 1}),
                     .target = random.within({-2, 0, -2}, {2, 1, 2}),
                     .fov = random.between(30, 150)}};
    return scene;
}

} // namespace shadowlab::test
