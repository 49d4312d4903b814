#include "renderer/io/SceneWriter.h"

#include "renderer/io/Files.h"
#include "renderer/io/SceneReader.h"
#include "renderer/techniques/Techniques.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

#include <algorithm>
#include <array>
#include <charconv>
#include <ranges>

namespace shadowlab {
namespace {

/// Uses the shortest round-trip representation, so that 0.1 is not saved as 0.10000000149.
QJsonValue valueToJson(float value)
{
    std::array<char, 32> digits{};
    std::to_chars(digits.begin(), digits.end(), value);
    return QByteArray(digits.data()).toDouble();
}

template <class T>
QJsonValue valueToJson(const T& value)
{
    return value;
}

template <class T>
QJsonValue valueToJson(const glm::vec<3, T>& vector)
{
    return QJsonArray{valueToJson(vector.x), valueToJson(vector.y), valueToJson(vector.z)};
}

template <class T>
QJsonValue valueToJson(const std::optional<T>& value)
{
    return valueToJson(*value);
}

/// Omits a value that equals the reader's default.
template <class T>
void writeUnlessDefault(QJsonObject& json, const QString& key, const T& value, const T& defaultValue = {})
{
    if (value != defaultValue)
        json[key] = valueToJson(value);
}

QString makeRelativePath(const QString& directory, const QString& path)
{
    if (!path.contains('/') || path.startsWith(":/"))
        return path;
    // Without its "./", a file called "tiles" would be taken for the built-in pattern.
    const QString relative = QDir(directory).relativeFilePath(path);
    return relative.contains('.') ? relative : "./" + relative;
}

QJsonValue positionToJson(glm::vec3 position, glm::dvec3 origin)
{
    for (int axis = 0; axis < 3; ++axis)
        origin[axis] += valueToJson(position[axis]).toDouble();
    return valueToJson(origin);
}

QJsonObject cameraToJson(const Camera& camera, glm::dvec3 origin)
{
    return {{"position", positionToJson(camera.position, origin)},
            {"target", positionToJson(camera.target, origin)},
            {"fov", valueToJson(camera.fov)},
            {"near", valueToJson(camera.nearPlane)},
            {"far", valueToJson(camera.farPlane)}};
}

QJsonObject lightToJson(const Light& light, glm::dvec3 origin)
{
    const Light defaultValue;
    QJsonObject json{{"type", std::array{"point", "directional", "spot"}[int(light.type)]}};
    if (light.type != Light::Type::Directional || light.position != defaultValue.position)
        json["position"] = positionToJson(light.position, origin);
    if (light.type == Light::Type::Directional || light.direction != defaultValue.direction)
        json["direction"] = valueToJson(light.direction);
    if (light.target != defaultValue.target || (light.type == Light::Type::Spot && origin != glm::dvec3(0)))
        json["target"] = positionToJson(light.target, origin);
    writeUnlessDefault(json, "fov", light.fov, defaultValue.fov);
    writeUnlessDefault(json, "square", light.square);
    writeUnlessDefault(json, "color", light.color, defaultValue.color);
    writeUnlessDefault(json, "radius", light.radius);
    return json;
}

QJsonObject sourceToJson(const MeshSource& source, const QString& directory)
{
    if (source.triangles > 0)
        return {{"triangles", qint64(source.triangles)}};
    return source.shape.isEmpty() ? QJsonObject{{"model", makeRelativePath(directory, source.model)}}
                                  : QJsonObject{{"shape", source.shape}};
}

QJsonObject objectToJson(const Object& object, const QString& directory, glm::dvec3 origin)
{
    QJsonObject material;
    writeUnlessDefault(material, "color", object.finish.color);
    writeUnlessDefault(material, "shine", object.finish.specular);
    writeUnlessDefault(material, "emission", object.finish.emission);
    writeUnlessDefault(material, "texture", makeRelativePath(directory, object.finish.texture.name));

    QJsonObject json = sourceToJson(object.source, directory);
    writeUnlessDefault(json, "name", object.name);
    writeUnlessDefault(json, "size", object.size, 1.0);
    if (object.scale == glm::dvec3(object.scale.x))
        writeUnlessDefault(json, "scale", object.scale.x, 1.0);
    else
        writeUnlessDefault(json, "scale", object.scale);
    writeUnlessDefault(json, "rotate", object.rotate);
    writeUnlessDefault(json, "translate", origin + object.translate);
    writeUnlessDefault(json, "flip_faces", object.source.flipped);
    writeUnlessDefault(json, "material", material);
    writeUnlessDefault(json, "casts", object.casts, !object.isPlane());
    writeUnlessDefault(json, "visible", object.visible, true);
    writeUnlessDefault(json, "backdrop", object.backdrop);
    writeUnlessDefault(json, "spin", object.motion.spin);
    writeUnlessDefault(json, "bob", object.motion.bob);
    writeUnlessDefault(json, "orbit", object.motion.orbit);
    writeUnlessDefault(json, "extrusion", object.extrusion);
    if (object.shadowModel.mesh)
        json["shadow_model"] = sourceToJson(object.shadowModel, directory);
    return json;
}

} // namespace

QJsonValue toJson(const SettingValue& value)
{
    return std::visit([](const auto& alternative) { return QJsonValue(alternative); }, value);
}

QJsonObject toJson(const SceneState& state, const QString& directory, const SceneMetadata& metadata)
{
    const Scene& scene = state.scene;
    QJsonArray lights, objects;
    for (const Light& light : scene.lights)
        lights << lightToJson(light, scene.origin);
    const bool keepsTrack =
        !metadata.trackPath.isEmpty() && std::ranges::starts_with(scene.objects, metadata.trackObjects);
    for (const Object& object : scene.objects | std::views::drop(keepsTrack ? metadata.trackObjects.size() : 0))
        objects << objectToJson(object, directory, scene.origin);
    QJsonObject settings;
    for (const auto& [key, value] : state.settings.changed())
        settings[key] = toJson(value);
    for (const QString& key : metadata.settingKeys)
        settings[key] = toJson(state.settings.value(findSetting(key)));

    QJsonObject json{{"format", sceneFormat},
                     {"camera", cameraToJson(scene.camera, scene.origin)},
                     {"lights", lights},
                     {"objects", objects},
                     {"technique", state.technique}};
    writeUnlessDefault(json, "title", metadata.title);
    writeUnlessDefault(json, "settings", settings);
    writeUnlessDefault(json, "ambient", scene.ambient, Scene().ambient);
    writeUnlessDefault(json, "background", scene.background, Scene().background);
    if (keepsTrack) {
        json["track"] = makeRelativePath(directory, metadata.trackPath);
        // The track's own colours would otherwise replace the default ones.
        json["ambient"] = valueToJson(scene.ambient);
        json["background"] = valueToJson(scene.background);
    }
    writeUnlessDefault(json, "slide", makeRelativePath(directory, scene.slide.name));
    writeUnlessDefault(json, "time", scene.time);
    if (state.overview)
        json["overview"] = cameraToJson(*state.overview, scene.origin);
    if (const int* count = std::get_if<int>(&state.pass))
        json["pass"] = *count;
    if (const QString* id = std::get_if<QString>(&state.pass))
        json["pass"] = *id;
    return json;
}

void writeSceneFile(const SceneState& state, const QString& path, const SceneMetadata& metadata)
{
    writeFile(path, QJsonDocument(toJson(state, QFileInfo(path).absolutePath(), metadata)).toJson());
}

} // namespace shadowlab
