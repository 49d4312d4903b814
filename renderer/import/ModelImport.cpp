#include "renderer/import/ModelImport.h"

#include "renderer/core/ErrorContext.h"
#include "renderer/import/Formats.h"
#include "renderer/import/MeshPostProcess.h"
#include "renderer/import/ModelReader.h"
#include "renderer/import/Worker.h"
#include "renderer/import/WorkerResult.h"
#include "renderer/import/common/ImportErrors.h"
#include "renderer/import/common/InputFile.h"
#include "renderer/import/common/MessageFormat.h"
#include "renderer/import/common/PathSandbox.h"
#include "renderer/import/images/Images.h"
#include "renderer/import/racer/RacerModels.h"

#include <QDir>
#include <QTemporaryDir>

namespace shadowlab {
namespace {

using namespace std::chrono_literals;

/// Followed by the model path, the temporary directory that receives the result file, and the sandbox root.
constexpr QLatin1StringView workerFlag("--read-model-for-parent");

QString getResultPath(const QString& temporaryPath)
{
    return temporaryPath + "/result";
}

std::chrono::seconds computeImportTimeout(const QString& path)
{
    return std::min<std::chrono::seconds>(30s + 1s * (QFileInfo(path).size() / limits::mebibyte), 10min);
}

WorkerResult readModelOrError(const QString& path, const QString& temporaryPath, const Progress& progress)
try {
    return readModel(path, temporaryPath, progress);
} catch (const InputError& error) {
    return error;
}

void checkWorkerStatus(WorkerStatus status, std::chrono::milliseconds timeout)
{
    if (status == WorkerStatus::Hung)
        throw makeReexportError(
            QString("Import timed out after %1 seconds with no progress.").arg(timeout / 1.0s, 0, 'f', 0));
    if (status == WorkerStatus::OutOfMemory)
        throw makeSizeLimitError(
            QString("Import ran out of memory (limit: %1): the model is too large, or its element counts are corrupt.")
                .arg(formatByteSize(getWorkerMemoryLimit())));
    if (status == WorkerStatus::Crashed)
        throw makeReexportError("The import process crashed. The file may be corrupt.");
}

} // namespace

MeshData readInWorker(const QString& path, const WorkerOptions& options, const Progress& progress)
{
    const QTemporaryDir directory(QDir::temp().filePath("shadowlab-import-XXXXXX"));
    if (!directory.isValid())
        throw makeTemporaryFileError();
    const QStringList arguments{workerFlag, QFileInfo(path).absoluteFilePath(), directory.path(),
                                PathSandbox::rootDirectory()};
    checkWorkerStatus(runWorker(options, arguments, "Reading the file", progress), options.timeout);

    std::optional<WorkerResult> result = loadWorkerResult(getResultPath(directory.path()));
    if (!result)
        throw makeReexportError("The import process returned an invalid result. The file may be corrupt.");
    if (const auto* error = std::get_if<InputError>(&*result))
        throw InputError(*error);
    return std::get<MeshData>(std::move(*result));
}

std::optional<int> runImportWorker(int argc, char** argv)
{
    if (argc != 5 || QLatin1StringView(argv[1]) != workerFlag)
        return {};
    const PathSandbox sandbox(QFile::decodeName(argv[4]));
    const QString path = QFile::decodeName(argv[2]), temporaryPath = QFile::decodeName(argv[3]);
    return serveAsWorker([&](const Progress& progress) {
        return saveWorkerResult(getResultPath(temporaryPath), readModelOrError(path, temporaryPath, progress));
    });
}

SharedMesh importModel(const QString& path, const Progress& progress)
try {
    constexpr double readFraction = 0.6;
    const Progress readProgress = makeSubProgress(progress, 0, readFraction);
    MeshData data;
    if (isRacerModel(path)) { // In-process: a track has hundreds of files, and the parsers are fuzz-tested.
        data = readRacerModel(path, readProgress);
    } else {
        checkFile(path);
        data = readInWorker(path, WorkerOptions::forCurrentProgram(computeImportTimeout(path)), readProgress);
    }
    return postProcessMesh(std::move(data), makeSubProgress(progress, readFraction, 1));
} catch (InputError& error) {
    error.file = path;
    throw;
} catch (const std::bad_alloc&) {
    throw InputError{.file = path,
                     .cause = "There is not enough memory to import the model.",
                     .remedy = "Export a smaller version."};
}

SharedImage importImage(const QString& path)
{
    return withFileContext(path, [&] { return convertToTexture(decodeImage(readFile(path), getExtension(path))); });
}

QStringList listModelFilePatterns()
{
    QStringList patterns;
    for (const QString& extension : listSupportedExtensions())
        patterns << "*." + extension;
    return patterns;
}

} // namespace shadowlab
