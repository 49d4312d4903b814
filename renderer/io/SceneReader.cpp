#include "renderer/io/SceneReader.h"

#include "renderer/import/RacerTrack.h"
#include "renderer/import/common/PathSandbox.h"
#include "renderer/io/Files.h"
#include "renderer/scene/ProceduralTextures.h"
#include "renderer/scene/SceneDefaults.h"
#include "renderer/scene/SceneOperations.h"
#include "renderer/scene/Shapes.h"
#include "renderer/techniques/Techniques.h"

#include <QFileInfo>
#include <QJsonArray>

namespace shadowlab {
namespace {

constexpr double epsilon = 1e-12, maxMagnitude = JsonField::maxMagnitude;

/// Reads an optional key into `value`.
template <class T>
void readOptional(const JsonField& parent, const QString& key, T& value, double min = -maxMagnitude,
                  double max = maxMagnitude)
{
    const std::optional<JsonField> field = parent[key];
    if (!field)
        return;
    if constexpr (std::is_same_v<T, bool>)
        value = field->boolean();
    else if constexpr (std::is_same_v<T, QString>)
        value = field->text();
    else if constexpr (std::is_arithmetic_v<T>)
        value = T(field->number(min, max));
    else
        value = T(field->triple(min, max));
}

template <class T>
void readOptional(const JsonField& parent, const QString& key, std::optional<T>& value, double min, double max)
{
    if (parent[key])
        readOptional(parent, key, value.emplace(), min, max);
}

/// Subtracts in double precision, before any rounding to floats.
void readPosition(const JsonField& parent, const QString& key, glm::vec3& position, glm::dvec3 origin)
{
    if (const std::optional<JsonField> field = parent[key])
        position = field->triple() - origin;
}

/// The file's own origin, unless a subject of this size at `centre` is so far from it that floats would blur it.
glm::dvec3 chooseOrigin(const JsonField& patch, glm::dvec3 centre, double size)
{
    constexpr double maxDistanceRatio = 64;
    const QJsonArray objects = patch.json()["objects"].toArray();
    const auto orbitsOrigin = [](const QJsonValue& object) { return object["orbit"].toDouble() != 0; };
    if (!(size > 0 && glm::length(centre) > maxDistanceRatio * size) || patch["track"] ||
        std::any_of(objects.begin(), objects.end(), orbitsOrigin))
        return {};
    // A power of two, so that subtracting it and adding it again are exact.
    const double step = std::exp2(std::ceil(std::log2(size)));
    return glm::round(centre / step) * step;
}

void patchCamera(Camera& camera, const JsonField& field, bool isNew, glm::dvec3 origin)
{
    field.rejectUnknownKeys({"position", "target", "fov", "near", "far"});
    readPosition(field, "position", camera.position, origin);
    readPosition(field, "target", camera.target, origin);
    const auto distance = float(glm::distance(glm::dvec3(camera.position), glm::dvec3(camera.target)));
    if (distance < epsilon)
        throw field.error("The position and the target are the same point.", "Move one of them.");
    if (isNew) {
        camera.nearPlane = distance / 100;
        camera.farPlane = distance * 100;
    }
    readOptional(field, "fov", camera.fov, 0.01, 179);
    readOptional(field, "near", camera.nearPlane, epsilon);
    readOptional(field, "far", camera.farPlane, epsilon);
    if (camera.farPlane <= camera.nearPlane)
        throw field.error("The far plane must be farther than the near plane.");
}

Light readLight(const JsonField& field, glm::dvec3 origin)
{
    field.rejectUnknownKeys({"type", "position", "direction", "target", "fov", "square", "color", "radius"});
    Light light{.type = Light::Type(field.required("type").choice({"point", "directional", "spot"}))};
    field.required(light.type == Light::Type::Directional ? "direction" : "position");
    if (light.type == Light::Type::Spot)
        light.target = glm::dvec3(0) - origin;
    readPosition(field, "position", light.position, origin);
    readOptional(field, "direction", light.direction);
    readPosition(field, "target", light.target, origin);
    readOptional(field, "fov", light.fov, 0.01, 179);
    readOptional(field, "square", light.square);
    readOptional(field, "color", light.color, 0, 10);
    readOptional(field, "radius", light.radius, 0);
    if (!(glm::length(light.direction) > epsilon))
        throw field.error("The direction has no length.");
    if (light.type == Light::Type::Spot && light.position == light.target)
        throw field.error("The position and the target are the same point.", "Move one of them.");
    return light;
}

void patchLights(Scene& scene, const JsonField& patch)
{
    if (const auto lights = patch["lights"]) {
        scene.lights.clear();
        for (const JsonField& light : lights->items(maxLights))
            scene.lights.push_back(readLight(light, scene.origin));
    }
}

/// Reads the fields that refer to other files.
struct SourceReader {
    QString directory;
    Assets& assets;
    float placeholderSize;

    QString resolvePath(const JsonField& field) const
    {
        if (field.text().isEmpty())
            throw field.error("The path is empty.");
        return PathSandbox::resolvePath(directory, field.text());
    }

    ImageSource image(const JsonField& field) const
    {
        return assets.image(patternNames().contains(field.text()) ? field.text() : resolvePath(field));
    }

    MeshSource mesh(const JsonField& field, glm::dvec3 scale) const
    {
        if (field["shape"].has_value() == field["model"].has_value())
            throw field.error("It needs either \"shape\" or \"model\".");
        if (const auto shape = field["shape"])
            return Object::ofShape(shapeNames()[shape->choice(shapeNames())], 1).source;
        const QString path = resolvePath(field.required("model"));
        if (QFileInfo::exists(path))
            return assets.model(path);
        assets.warn(QString("The model %1 is missing, so a pink box replaces it.").arg(path));
        return makePlaceholder(path, double(placeholderSize) / glm::clamp(glm::abs(scale), 1e-6, 1e6));
    }

    MeshSource shadowModel(const JsonField& field, const Object& object) const
    {
        field.rejectUnknownKeys({"shape", "model", "triangles"});
        const std::optional<JsonField> count = field["triangles"];
        if (!count)
            return mesh(field, object.scale);
        return makeSimplifiedShadowModel(object, Index(count->number(4, 1e7)));
    }

    Object object(const JsonField& field) const
    {
        field.rejectUnknownKeys({"name", "shape", "model", "size", "scale", "rotate", "translate", "material", "casts",
                                 "visible", "backdrop", "spin", "bob", "orbit", "shadow_model", "extrusion",
                                 "flip_faces"});
        Object read;
        readOptional(field, "name", read.name);
        readOptional(field, "size", read.size, 0);
        if (const auto scale = field["scale"])
            read.scale = scale->json().isArray() ? scale->triple() : glm::dvec3(scale->number());
        readOptional(field, "rotate", read.rotate);
        readOptional(field, "translate", read.translate);
        if (const auto material = field["material"]) {
            material->rejectUnknownKeys({"color", "shine", "emission", "texture"});
            readOptional(*material, "color", read.finish.color, 0, 1);
            readOptional(*material, "shine", read.finish.specular, 0, 10);
            readOptional(*material, "emission", read.finish.emission, 0, 1);
            if (const auto texture = (*material)["texture"])
                read.finish.texture = image(*texture);
        }
        readOptional(field, "spin", read.motion.spin);
        readOptional(field, "bob", read.motion.bob);
        readOptional(field, "orbit", read.motion.orbit);
        readOptional(field, "visible", read.visible);
        readOptional(field, "backdrop", read.backdrop);
        readOptional(field, "extrusion", read.extrusion, 0, maxMagnitude);

        read.source = mesh(field, read.scale * read.size);
        if (const auto flip = field["flip_faces"]; flip && flip->boolean())
            read.source = flipped(read.source);
        read.casts = !read.isPlane();
        readOptional(field, "casts", read.casts);
        if (const auto shadowModelField = field["shadow_model"])
            read.shadowModel = shadowModel(*shadowModelField, read);
        if (const Bounds box = read.bounds(0);
            !box.empty() && !(glm::length(glm::dvec3(box.min)) + box.diagonal() < 1e15))
            throw field.error("It is too large or too far away to be drawn.", "Keep the scene within 1e15 units.");
        return read;
    }
};

void patchSettings(Settings& settings, const JsonField& field)
{
    for (const QString& key : field.keys()) {
        try {
            const QJsonValue value = field.required(key).json();
            const SettingInfo& info = findSetting(key);
            settings.set(info, info.parse(value.toVariant().toString()));
        } catch (const InputError& error) {
            throw field.required(key).error(error.cause, error.remedy);
        }
    }
}

SceneMetadata readMetadata(const JsonField& file, const QString& directory, const Scene& scene)
{
    SceneMetadata metadata{.hasPass = file["pass"].has_value()};
    if (const auto title = file["title"])
        metadata.title = title->json();
    if (const auto settings = file["settings"])
        metadata.settingKeys = settings->keys();
    if (const auto track = file["track"]) {
        metadata.trackPath = PathSandbox::resolvePath(directory, track->text());
        metadata.trackObjects.assign(scene.objects.begin(),
                                     scene.objects.end() - file.json()["objects"].toArray().size());
    }
    return metadata;
}

} // namespace

QStringList patchKeys()
{
    return {"camera", "lights", "objects",   "track",    "ambient", "background",
            "slide",  "time",   "technique", "settings", "pass",    "overview"};
}

void applyPatch(SceneState& state, const JsonField& patch, const QString& directory, Assets& assets)
{
    // Validate the cheap fields before loading any model.
    if (const auto technique = patch["technique"]) {
        QStringList ids;
        for (const Technique& known : getTechniques())
            ids << known.id;
        state.technique = ids[technique->choice(ids)];
    }
    if (const auto settings = patch["settings"])
        patchSettings(state.settings, *settings);
    if (const auto pass = patch["pass"])
        state.pass = pass->json().isString() ? PassCursor(pass->text()) : PassCursor(int(pass->number(0, 1e6)));

    Scene& scene = state.scene;
    SourceReader sources{directory, assets};
    const bool isNew = scene.objects.empty();
    if (const auto track = patch["track"])
        scene = openRacerTrack(sources.resolvePath(*track), assets.progress()).scene;
    if (const auto camera = patch["camera"]) {
        if (const auto position = (*camera)["position"], target = (*camera)["target"]; isNew && position && target)
            scene.origin = chooseOrigin(patch, target->triple(), glm::distance(position->triple(), target->triple()));
        patchCamera(scene.camera, *camera, isNew, scene.origin);
    }
    readOptional(patch, "ambient", scene.ambient, 0, 1);
    readOptional(patch, "background", scene.background, 0, 1);
    readOptional(patch, "time", scene.time);
    if (const auto slide = patch["slide"])
        scene.slide = sources.image(*slide);

    if (const auto objects = patch["objects"]) {
        sources.placeholderSize = glm::distance(scene.camera.position, scene.camera.target) / 6;
        if (!patch["track"])
            scene.objects.clear();
        for (const JsonField& object : objects->items(maxObjectCount))
            scene.objects.push_back(sources.object(object));
        if (isNew && !patch["camera"])
            scene.origin = chooseOrigin(patch, scene.subjectBounds().centre(), scene.subjectBounds().diagonal());
        for (Object& object : scene.objects)
            object.translate -= scene.origin;
    }
    if (const auto overview = patch["overview"])
        patchCamera(state.overview.emplace(), *overview, true, scene.origin);
    patchLights(scene, patch);
}

SceneState parseScene(const QString& text, const QString& directory, Assets& assets, SceneMetadata* metadata)
{
    const JsonField file = JsonField::parse(text);
    // Check the format first, since a newer one may have unknown keys.
    if (const auto format = file["format"]; format && format->number(1) > sceneFormat)
        throw format->error(QString("This file has format %1, and this ShadowLab reads formats up to %2.")
                                .arg(format->number())
                                .arg(sceneFormat),
                            "Open it with a newer ShadowLab.");
    file.rejectUnknownKeys(patchKeys() + QStringList{"format", "title", "recovery"});
    if (!file["format"])
        throw file.error("The key \"format\" is missing.", "A scene file starts with \"format\": 1.");

    SceneState state;
    applyPatch(state, file, directory, assets);
    if (!file["track"] && !file["camera"])
        state.scene.camera = makeDefaultCamera(state.scene.subjectBounds());
    if (!file["track"] && !file["lights"])
        state.scene.lights = {makeDefaultLight(state.scene.subjectBounds())};
    if (metadata)
        *metadata = readMetadata(file, directory, state.scene);
    return state;
}

SceneState readSceneFile(const QString& path, Assets& assets, SceneMetadata* metadata)
{
    try {
        return parseScene(readText(path), QFileInfo(path).absolutePath(), assets, metadata);
    } catch (InputError& error) {
        if (error.file.isEmpty())
            error.file = path;
        throw;
    }
}

} // namespace shadowlab
