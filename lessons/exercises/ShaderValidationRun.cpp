#include "lessons/exercises/ShaderValidationRun.h"

#include "lessons/exercises/AnswerIsolation.h"
#include "lessons/exercises/NumericTest.h"
#include "lessons/exercises/StateScript.h"
#include "renderer/gl/HeadlessContext.h"
#include "renderer/import/Worker.h"
#include "renderer/io/SceneReader.h"
#include "renderer/io/SceneWriter.h"
#include "renderer/views/Renderer.h"

#include <QCoreApplication>
#include <QDataStream>
#include <QDir>
#include <QJsonDocument>
#include <QTemporaryDir>

namespace shadowlab {
namespace {

// The worker's arguments are this flag and a temporary directory, which holds the request and the response.
constexpr QLatin1StringView validationFlag("--validate-shaders-for-parent");
const QString requestFile = "/request", responseFile = "/response";

void saveMessage(const QString& path, const QVariantMap& message)
{
    QFile file(path);
    QDataStream stream(&file);
    if (!file.open(QIODevice::WriteOnly) || (stream << message).status() != QDataStream::Ok || !file.flush())
        throw makeTemporaryFileError();
}

QVariantMap loadMessage(const QString& path)
{
    QVariantMap message;
    QFile file(path);
    QDataStream stream(&file);
    if (file.open(QIODevice::ReadOnly))
        stream >> message;
    return message;
}

QVariantMap encodeRequest(const ShaderValidationRun& run)
{
    QVariantList cases;
    for (const auto& [state, files] : run.cases) {
        QVariantMap code;
        for (const auto& [name, text] : files)
            code[name] = text;
        const QString scene = QJsonDocument(toJson(state, QDir::rootPath())).toJson(QJsonDocument::Compact);
        cases << QVariantMap{{"scene", scene}, {"code", code}};
    }
    return {{"cases", cases},
            {"size", QSize(run.size.x, run.size.y)},
            {"views", run.includesViews},
            {"tests", run.numericTests},
            {"seed", run.seed}};
}

QByteArray renderVisibility(Renderer& renderer, SceneState state, glm::ivec2 size, bool includesViews)
{
    std::vector<ViewRequest> requests{{View::Mask, size}};
    if (includesViews) {
        for (const View view : {View::Light, View::Depth, View::Range, View::Stencil, View::Overview})
            requests.push_back({view, glm::max(size / 4, 1)});
        state.probe = state.scene.camera.target;
    }
    const Frame frame = renderer.render(state, requests);
    QByteArray bytes;
    for (const float visibility : frame.images[0].values.cells)
        bytes += char(std::isnan(visibility) ? 0 : std::lround(255 * visibility));
    return bytes;
}

QVariantMap encodeDiagnostics(const CompileDiagnostics& diagnostics)
{
    QVariantList list;
    for (const auto& [file, line, message] : diagnostics)
        list << QVariant(QVariantList{file, line, message});
    return {{"diagnostics", list}};
}

QVariantMap executeRequest(const QVariantMap& request, const Progress& progress)
try {
    const HeadlessContext context;
    const QVariantList cases = request["cases"].toList();
    QVariantList tests, images;
    for (const QString& test : request["tests"].toStringList()) {
        progress.report("Testing", double(tests.size()) / double(request["tests"].toStringList().size()));
        const QString answer = cases[0].toMap()["code"].toMap()[glslAnswerFile].toString();
        const auto [accuracy, failure] = runNumericTest(test, answer, request["seed"].toUInt());
        tests << QVariant(QVariantList{accuracy, failure});
    }
    Renderer renderer;
    Assets assets(progress);
    const QSize size = request["size"].toSize();
    for (const QVariant& item : cases) {
        progress.report("Rendering", double(images.size()) / double(cases.size()));
        SceneState state = parseScene(item.toMap()["scene"].toString(), QDir::rootPath(), assets);
        ShaderOverrides code;
        for (const auto& [name, text] : item.toMap()["code"].toMap().toStdMap())
            code[name] = text.toString();
        applyUserCode(state, code);
        images << renderVisibility(renderer, state, {size.width(), size.height()}, request["views"].toBool());
    }
    return {{"images", images}, {"tests", tests}, {"files", renderer.executor().getShaderFilesUsed()}};
} catch (const ShaderError& error) {
    return encodeDiagnostics(parseDriverLog(error));
} catch (const InputError& error) {
    return encodeDiagnostics({{.message = error.message()}});
} catch (const CompileDiagnostic& diagnostic) {
    return encodeDiagnostics({diagnostic});
} catch (const GraphicsUnavailable& error) {
    return {{"unavailable", QStringList{error.found, error.remedy}}};
}

QString describeWorkerFailure(WorkerStatus status, std::chrono::milliseconds timeout)
{
    if (status == WorkerStatus::Hung)
        return QString("One image exceeded the timeout of %1 seconds, and was stopped. Is there an infinite loop?")
            .arg(double(timeout.count()) / 1000);
    if (status == WorkerStatus::OutOfMemory)
        return "The code exceeded the memory limit, and was stopped.";
    return "The code crashed the driver, or caused an OpenGL error.";
}

ValidationResult decodeResponse(const QVariantMap& response, const ShaderValidationRun& run)
{
    if (const QStringList error = response["unavailable"].toStringList(); error.size() == 2)
        throw GraphicsUnavailable{error[0], error[1]};
    ValidationResult result{.usedFiles = response["files"].toStringList()};
    for (const QVariant& item : response["diagnostics"].toList()) {
        const QVariantList fields = item.toList();
        result.diagnostics.push_back({fields.value(0).toString(), fields.value(1).toInt(), fields.value(2).toString()});
    }
    for (const QVariant& item : response["tests"].toList())
        result.tests.push_back({item.toList().value(0).toDouble(), item.toList().value(1).toString()});
    for (const QVariant& image : response["images"].toList()) {
        const QByteArray bytes = image.toByteArray();
        if (bytes.size() == qsizetype(run.size.x) * run.size.y)
            std::ranges::copy(bytes, result.images.emplace_back(run.size).cells.begin());
    }
    if (result.diagnostics.empty() && result.images.size() != run.cases.size())
        throw makeTemporaryFileError();
    return result;
}

} // namespace

ValidationResult validateShaders(const ShaderValidationRun& run, const Progress& progress)
{
    const QTemporaryDir directory(QDir::temp().filePath("shadowlab-validation-XXXXXX"));
    if (!directory.isValid())
        throw makeTemporaryFileError();
    saveMessage(directory.path() + requestFile, encodeRequest(run));
    const WorkerStatus status = runWorker(WorkerOptions::forCurrentProgram(run.timeout),
                                          {validationFlag, directory.path()}, "Rendering", progress);
    if (status != WorkerStatus::Done)
        return {.diagnostics = {{.message = describeWorkerFailure(status, run.timeout)}}};
    return decodeResponse(loadMessage(directory.path() + responseFile), run);
}

std::optional<int> runValidationWorker(int argc, char** argv)
{
    if (argc != 3 || QLatin1StringView(argv[1]) != validationFlag)
        return {};
    const QString directory = QFile::decodeName(argv[2]);
    const QCoreApplication application(argc, argv);
    return serveAsWorker([&](const Progress& progress) {
        try {
            saveMessage(directory + responseFile, executeRequest(loadMessage(directory + requestFile), progress));
            return true;
        } catch (const InputError&) {
            return false;
        }
    });
}

} // namespace shadowlab
