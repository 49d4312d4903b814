#include "renderer/import/RacerTrack.h"

#include "renderer/core/InputError.h"
#include "renderer/import/MeshPostProcess.h"
#include "renderer/import/ModelImport.h"
#include "renderer/import/common/InputFile.h"
#include "renderer/import/racer/RacerModels.h"

#include <QDir>

namespace shadowlab {
namespace {

/// Maps a directory or one of a track's auxiliary INI files to its geometry.ini. Any other file is used as is.
QString findGeometryFile(const QString& path)
{
    const QFileInfo pathInfo(path);
    const QStringList auxiliaryFiles{"special.ini", "gfx.ini", "racer.ini", "track.ini", "spline.ini"};
    if (!pathInfo.isDir() && !auxiliaryFiles.contains(pathInfo.fileName(), Qt::CaseInsensitive))
        return pathInfo.absoluteFilePath();
    const QDir directory(pathInfo.isDir() ? pathInfo.absoluteFilePath() : pathInfo.absolutePath());
    const QStringList matches = directory.entryList({"geometry.ini"}, QDir::Files); // The filter is case-insensitive.
    if (matches.isEmpty())
        throw InputError{.file = path,
                         .cause = "The directory is not a Racer track: it has no geometry.ini.",
                         .remedy = "Choose a model file, or the directory that contains a track's geometry.ini."};
    return directory.filePath(matches.first());
}

std::optional<Ini> readOptionalIni(const QString& name, AssetPathResolver& resolver, QStringList& warnings)
try {
    return resolver.resolveFile(name).transform(readIni);
} catch (const InputError& error) {
    warnings << QString("%1 is ignored. %2").arg(name, error.cause);
    return {};
}

/// Adds a copy of `prototype` for each entry that loads, and returns the number added.
std::size_t addTrackObjects(RacerTrack& track, const std::vector<TrackLayout::Entry>& entries, const Object& prototype,
                            AssetPathResolver& resolver, const Progress& progress)
{
    const std::size_t initialCount = track.scene.objects.size();
    QHash<QString, SharedMesh> meshes;
    for (const TrackLayout::Entry& entry : entries) {
        try {
            const QString path = resolveTrackFile(entry, resolver);
            if (!meshes.contains(path))
                meshes.insert(path, importModel(path, makeSubProgress(progress, 1, 1)));
            Object& object = track.scene.objects.emplace_back(prototype);
            object.name = entry.name;
            object.source = {.model = path, .mesh = meshes[path]};
            object.extrusion = entry.extrusion;
            if (object.visible)
                track.warnings << object.mesh().notes.warnings;
        } catch (const InputError& error) {
            track.warnings << makeSkippedEntryWarning(entry, error.cause);
        }
    }
    return track.scene.objects.size() - initialCount;
}

/// A chase camera behind the first grid position, or an overview of the track if there is no grid.
Camera makeTrackCamera(const Scene& scene, const TrackEnvironment& environment)
{
    const Bounds bounds = scene.objects.front().bounds(0);
    Camera camera{.position = bounds.centre() + bounds.diagonal() * glm::vec3(0, 0.45f, 0.6f),
                  .target = bounds.centre(),
                  .fov = 55,
                  .nearPlane = bounds.diagonal() / 200};
    if (environment.gridFrom && environment.gridTo) {
        const glm::vec3 gridOffset = (*environment.gridTo - *environment.gridFrom) * glm::vec3(1, 0, 1);
        const glm::vec3 heading = glm::length(gridOffset) > 0 ? glm::normalize(gridOffset) : glm::vec3(0, 0, 1);
        camera.position = *environment.gridFrom - 8.f * heading + glm::vec3(0, 4, 0);
        camera.target = *environment.gridFrom + 16.f * heading + glm::vec3(0, 1, 0);
        camera.nearPlane = 0.5f;
    }
    Bounds sceneBounds = Bounds::around(std::span(&camera.position, 1));
    for (const Object& object : scene.objects)
        sceneBounds.add(object.bounds(0));
    camera.farPlane = 2 * std::max(sceneBounds.diagonal(), camera.nearPlane);
    return camera;
}

void configureLightAndCamera(RacerTrack& track, AssetPathResolver& resolver)
{
    const auto special = readOptionalIni("special.ini", resolver, track.warnings);
    const TrackEnvironment environment = special ? readTrackEnvironment(*special) : TrackEnvironment();
    track.warnings << environment.warnings;
    if (!environment.directionToSun)
        track.warnings << "gfx.sun is not set in special.ini, so the default light direction is used.";

    Scene& scene = track.scene;
    scene.lights = {{.type = Light::Type::Directional,
                     .direction = -glm::normalize(environment.directionToSun.value_or(glm::vec3(-0.5f, 0.8f, 0.4f))),
                     .color = glm::clamp(environment.diffuse.value_or(glm::vec3(1)), 0.f, 1.f)}};
    scene.ambient = glm::clamp(environment.ambient.value_or(scene.ambient), 0.f, 1.f);
    scene.camera = makeTrackCamera(scene, environment);
}

void readShadowSettings(RacerTrack& track, AssetPathResolver& resolver)
{
    for (const char* name : {"gfx.ini", "racer.ini"}) {
        const auto ini = readOptionalIni(name, resolver, track.warnings);
        const Ini::Node* stencil = ini ? ini->find("renderer.stencil_shadows") : nullptr;
        if (!stencil)
            continue;
        const Ini::Node* simple = ini->find("simple", ini->getNodeId(*stencil));
        track.stencilShadows = stencil->value.isEmpty() || stencil->value.toDouble() != 0;
        track.modulativeShadows = simple && simple->value.toDouble() != 0;
        return;
    }
}

} // namespace

bool isRacerTrack(const QString& path)
{
    return QFileInfo(path).isDir() || getExtension(path) == "ini";
}

RacerTrack openRacerTrack(const QString& path, const Progress& progress)
{
    const QString geometry = findGeometryFile(path);
    const SharedMesh visibleMesh = importModel(geometry, progress);
    RacerTrack track{.warnings = visibleMesh->notes.warnings};
    track.scene.objects = {
        {.name = QFileInfo(geometry).dir().dirName(), .source = {.model = geometry, .mesh = visibleMesh}}};

    const TrackLayout layout = readTrackLayout(readIni(geometry));
    AssetPathResolver resolver(geometry);
    addTrackObjects(track, layout.skies, {.casts = false, .backdrop = true}, resolver, progress);
    const std::size_t shadowModelCount = addTrackObjects(track, layout.shadows, {.visible = false}, resolver, progress);
    track.scene.objects.front().casts = shadowModelCount == 0;

    configureLightAndCamera(track, resolver);
    readShadowSettings(track, resolver);
    track.warnings.removeDuplicates();
    return track;
}

} // namespace shadowlab
