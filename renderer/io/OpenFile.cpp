#include "renderer/io/OpenFile.h"

#include "renderer/import/ModelImport.h"
#include "renderer/import/RacerTrack.h"
#include "renderer/io/BuiltInScenes.h"
#include "renderer/io/ModelScene.h"
#include "renderer/io/SceneReader.h"
#include "renderer/techniques/Techniques.h"

#include <QDir>
#include <QImageReader>

namespace shadowlab {
namespace {

SceneState openTrack(const QString& path, Assets& assets)
{
    const RacerTrack track = openRacerTrack(path, assets.progress());
    // Racer uses volumes, but they would give a tree that has no shadow model the shadow of its whole card.
    const auto castsCutouts = [](const Object& object) {
        return object.casts && object.visible && object.hasCutouts();
    };
    SceneState state{.scene = track.scene,
                     .technique = std::ranges::any_of(track.scene.objects, castsCutouts) ? "map" : "volume"};
    state.settings.set(setting::shadows, track.stencilShadows);
    state.settings.set(findSetting("volume.simple"), track.modulativeShadows);
    for (const QString& warning : track.warnings)
        assets.warn(warning);
    return state;
}

} // namespace

FileKind detectFileKind(const QString& path)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (isRacerTrack(path))
        return FileKind::Track;
    if (suffix == "md")
        return FileKind::Lesson;
    if (suffix == "json")
        return FileKind::Scene;
    return QImageReader::supportedImageFormats().contains(suffix.toUtf8()) ? FileKind::Image : FileKind::Model;
}

QString chooseMainFile(const QStringList& paths)
{
    for (const QStringList& patterns : {QStringList{"*.json", "geometry.ini"}, listModelFilePatterns()})
        for (const QString& path : paths)
            if (QDir::match(patterns, QFileInfo(path).fileName()))
                return path;
    return paths.value(0);
}

SceneState openFile(const QString& path, Assets& assets, SceneMetadata* metadata)
{
    const FileKind kind = detectFileKind(path);
    if (kind == FileKind::Scene)
        return readSceneFile(path, assets, metadata);
    if (kind == FileKind::Lesson)
        throw InputError{.file = path,
                         .cause = "This is a lesson.",
                         .remedy = "Open it in the window, or with \"shadowlab lesson\"."};
    if (kind == FileKind::Track)
        return openTrack(path, assets);
    if (kind == FileKind::Model)
        return {.scene = makeSceneForModel(assets.model(path))};
    SceneState state = builtInScene(findTechnique("projector").defaultScene);
    state.scene.slide = {QFileInfo(path).absoluteFilePath(), importImage(path)};
    return state;
}

} // namespace shadowlab
