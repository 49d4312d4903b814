#include "renderer/import/ModelReader.h"

#include "renderer/import/Formats.h"
#include "renderer/import/assimp/AssimpReader.h"
#include "renderer/import/common/ImportErrors.h"
#include "renderer/import/common/InputFile.h"
#include "renderer/import/common/MessageFormat.h"
#include "renderer/import/common/PathSandbox.h"
#include "renderer/import/common/ZipExtractor.h"
#include "renderer/import/obj/ObjReader.h"
#include "renderer/import/ply/PlyReader.h"
#include "renderer/import/racer/RacerModels.h"
#include "renderer/import/threemf/ThreeMfReader.h"

#include <QDir>
#include <QDirIterator>

namespace shadowlab {
namespace {

MeshData readSingleFile(const QString& path, const Progress& progress)
{
    if (isRacerModel(path))
        return readRacerModel(path, progress);
    const QString format = identifyFormat(path);
    if (format == "obj")
        return readObj(path, progress);
    if (format == "3mf")
        return readThreeMf(path, progress);
    return format == "ply" ? readPly(path, progress) : readWithAssimp(path, format, progress);
}

QFileInfoList listFilesRecursively(const QString& directory)
{
    QFileInfoList files;
    for (QDirIterator entry(directory, QDir::Files, QDirIterator::Subdirectories); entry.hasNext();)
        files << entry.nextFileInfo();
    return files;
}

/// Sorted by format priority, then by descending file size.
QFileInfoList listModelFiles(const QString& directory)
{
    QFileInfoList models = listFilesRecursively(directory);
    models.removeIf([](const QFileInfo& file) { return !getFormatPriority(file.fileName()); });
    std::ranges::sort(models, {}, [](const QFileInfo& file) {
        return std::tuple(*getFormatPriority(file.fileName()), -file.size(), file.filePath());
    });
    return models;
}

/// Extracts nested archives until a model is found. Model sites often wrap the author's zip and its textures in a
/// second zip.
QFileInfoList extractModelFiles(const QString& path, const QString& directory, const Progress& progress)
{
    ZipExtractor extractor(progress);
    extractor.extract(path, directory);
    for (int depth = 1;; ++depth) {
        QFileInfoList models = listModelFiles(directory), archives = listFilesRecursively(directory);
        archives.removeIf([](const QFileInfo& file) { return getExtension(file.fileName()) != "zip"; });
        if (!models.isEmpty() || archives.isEmpty())
            return models;
        if (depth == limits::maxArchiveDepth)
            throw makeArchiveError(QString("Archives are nested deeper than the limit of %1.").arg(depth));
        for (const QFileInfo& archive : archives) {
            const QString renamedPath = QString("%1.level-%2").arg(archive.filePath()).arg(depth);
            QFile::rename(archive.filePath(), renamedPath);
            extractor.extract(renamedPath, archive.path());
        }
    }
}

MeshData readZippedModel(const QString& path, const QString& temporaryPath, const Progress& progress)
{
    const PathSandbox sandbox(temporaryPath);
    // Two levels deep, because asset resolution also searches the parent of the model's directory.
    const QDir directory(temporaryPath + "/archive/contents");
    const QFileInfoList models = extractModelFiles(path, directory.path(), progress);
    if (models.isEmpty())
        throw InputError{.cause = "The zip archive contains no model.",
                         .remedy = "Download the model as glTF, FBX or OBJ."};

    const QString modelPath = directory.relativeFilePath(models.first().filePath());
    MeshData data;
    try {
        data = readSingleFile(models.first().filePath(), progress);
    } catch (InputError& error) {
        error.location = error.location.isEmpty() ? modelPath : modelPath + ", " + error.location;
        throw;
    }
    QStringList otherModels;
    for (const QFileInfo& model : models)
        if (model.completeBaseName() != models.first().completeBaseName() && !isRacerModel(model.filePath()))
            otherModels << model.fileName();
    if (!otherModels.isEmpty())
        data.notes.warnings << QString("Opened %1. Extract the archive to open its other models: %2.")
                                   .arg(modelPath, formatNameList(otherModels));
    return data;
}

} // namespace

MeshData readModel(const QString& path, const QString& temporaryPath, const Progress& progress)
{
    return identifyFormat(path) == "zip" ? readZippedModel(path, temporaryPath, progress)
                                         : readSingleFile(path, progress);
}

} // namespace shadowlab
