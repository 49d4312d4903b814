#include "renderer/import/assimp/AssimpReader.h"

#include "renderer/import/assimp/AssimpGeometry.h"
#include "renderer/import/assimp/AssimpIoSystem.h"
#include "renderer/import/assimp/AssimpSetup.h"
#include "renderer/import/assimp/StlRepair.h"
#include "renderer/import/common/ImportErrors.h"
#include "renderer/import/common/InputFile.h"
#include "renderer/import/common/ZipExtractor.h"
#include "renderer/import/fbx/FbxScene.h"
#include "renderer/import/gltf/GltfFile.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QXmlStreamReader>

#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <assimp/ProgressHandler.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

namespace shadowlab {
namespace {

constexpr double parseFraction = 0.7;

class ProgressAdapter : public Assimp::ProgressHandler {
public:
    explicit ProgressAdapter(const Progress& progress) : m_progress(progress) {}

    bool Update(float fraction) override
    {
        // Assimp counts parsing as the first half of its work.
        m_progress.report("Reading the file", std::clamp(2.0 * fraction, 0.0, 1.0) * parseFraction);
        return true;
    }

private:
    const Progress& m_progress;
};

/// Captures the first log message about dropped data, which Assimp does not report otherwise.
class DataLossLog : public Assimp::LogStream {
public:
    DataLossLog() { Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0)->attachStream(this, severities); }
    ~DataLossLog() override
    {
        Assimp::DefaultLogger::get()->detachStream(this, severities);
        Assimp::DefaultLogger::kill();
    }
    Q_DISABLE_COPY_MOVE(DataLossLog)

    void write(const char* line) override
    {
        static const QRegularExpression lossPattern("out.of.range|dropped|external file|index overflow",
                                                    QRegularExpression::CaseInsensitiveOption);
        const QString message = QString::fromUtf8(line).section(": ", 1).trimmed();
        if (m_firstMessage.isEmpty() && message.contains(lossPattern))
            m_firstMessage = message;
    }

    void appendTo(ImportNotes& notes) const
    {
        if (!m_firstMessage.isEmpty())
            notes.warnings
                << QString("Some geometry may be missing or misplaced. Assimp reported: \"%1\"").arg(m_firstMessage);
    }

private:
    static constexpr unsigned severities = Assimp::Logger::Warn | Assimp::Logger::Err;
    QString m_firstMessage;
};

/// Assimp allocates the counts that the header declares, and zero-fills missing data.
void checkOffCounts(const QByteArray& text)
{
    static const QRegularExpression counts("^(?:\\w*OFF)?\\s*(\\d+)\\s+(\\d+)", QRegularExpression::MultilineOption);
    const QRegularExpressionMatch match = counts.match(QString::fromUtf8(text.left(4096)));
    if (match.captured(1).toDouble() + match.captured(2).toDouble() > double(text.count('\n')))
        throw makeTruncatedDataError();
}

void checkXmlIsClosed(const QByteArray& text)
{
    QXmlStreamReader reader(text.left(1 << 16));
    if (!reader.readNextStartElement())
        return;
    const QByteArray root = reader.qualifiedName().toUtf8();
    if (text.lastIndexOf("</" + root) < 0)
        throw makeTruncatedFileError(QString("the closing tag </%1> is missing").arg(root));
}

/// What the validation of a file learns that Assimp's scene does not hold.
struct AssimpInput {
    QString name; ///< Of the file in the AssimpIoSystem.
    MaterialHints materialHints;
    std::vector<NodeAnnotation> nodes; ///< In pre-order. Empty except for glTF and FBX.
};

/// Reads, validates and normalizes the file, and adds it to `ioSystem`.
AssimpInput prepareAssimpInput(const QString& path, QString format, AssetPathResolver& resolver,
                               AssimpIoSystem& ioSystem)
{
    AssimpInput input;
    QByteArray bytes = format == "stl" ? readRepairedStl(path) : readFile(path);
    const bool isTextFbx = format == "fbx" && !bytes.startsWith("Kaydara");
    if (isTextFbx ||
        QStringList{"gltf", "dae", "x3d", "off", "ac", "ase", "nff", "ogex", "raw", "smd"}.contains(format))
        bytes = normalizeText(std::move(bytes));
    if (bytes.startsWith('<') && QStringList{"dae", "x3d", "amf"}.contains(format))
        checkXmlIsClosed(bytes);
    input.materialHints = readMaterialHints(bytes, format);

    if (format == "gltf" || format == "glb") {
        GltfFile file = normalizeGltf(std::move(bytes), resolver);
        for (const auto& [name, contents] : file.buffers.asKeyValueRange())
            ioSystem.addFile(name, contents);
        input.materialHints.gltf = file.json;
        input.nodes = std::move(file.nodes);
        bytes = std::move(file.contents);
        format = bytes.startsWith("glTF") ? "glb" : "gltf";
    } else if (format == "fbx") {
        input.nodes = annotateFbxNodes(bytes);
    } else if (format == "dae") {
        bytes = normalizeColladaCameras(std::move(bytes));
    } else if (format == "off") {
        checkOffCounts(bytes);
    } else if (bytes.startsWith("PK\3\4")) {
        ZipExtractor().checkLimits(path);
    }
    // Assimp selects an importer by extension, and some importers locate related files by the base name.
    input.name = QFileInfo(path).completeBaseName().replace('\\', '_') + '.' + format;
    ioSystem.addFile(input.name, std::move(bytes));
    return input;
}

InputError translateAssimpError(const QString& message, const QString& format)
{
    const auto matches = [&](const char* pattern) {
        return message.contains(QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption));
    };
    if (matches("no suitable reader"))
        return makeReexportError(format.isEmpty() ? QString("The file format is unknown.")
                                                  : QString("The file is not a supported .%1 model.").arg(format));
    if (matches("bad_alloc"))
        throw std::bad_alloc();
    // The message may contain arbitrary bytes from the file.
    const QString sanitized = message.simplified().remove(QRegularExpression("[\\p{C}\\x{FFFD}]")).left(200);
    if (sanitized.isEmpty())
        return makeReexportError(QString("The file contains no scene that the .%1 importer can read.").arg(format));
    if (matches("\\bEOF\\b|end of (the )?(file|stream)|offset is out of range|out of bounds|too small"))
        return {.cause = QString("The file is truncated or corrupt: \"%1\".").arg(sanitized),
                .remedy = "Download or export it again."};
    return makeReexportError(QString("The file is corrupt or unsupported: \"%1\".").arg(sanitized));
}

/// Computes the root transform from the FBX axis metadata, which only some Assimp versions apply.
glm::dmat4 computeFbxAxisTransform(const aiScene& scene)
{
    glm::dmat3 fileFromWorld(0);
    const std::array<std::string, 3> names{"CoordAxis", "UpAxis", "FrontAxis"};
    for (int column = 0; column < 3; ++column) {
        std::int32_t axis = column, sign = 1;
        if (scene.mMetaData) {
            scene.mMetaData->Get(names[column], axis);
            scene.mMetaData->Get(names[column] + "Sign", sign);
        }
        fileFromWorld[column][std::clamp(axis, 0, 2)] = sign < 0 ? -1 : 1;
    }
    return glm::determinant(fileFromWorld) == 0 ? glm::dmat4(1) : glm::dmat4(glm::transpose(fileFromWorld));
}

glm::dmat4 computeRootTransform(const aiScene& scene, const QString& format)
{
    if (format == "fbx")
        return computeFbxAxisTransform(scene);
    const glm::dmat4 root = toGlm(scene.mRootNode->mTransformation);
    // These formats are always Z up, and Assimp does not convert them.
    const glm::dmat4 yUpFromZUp(glm::dmat3(1, 0, 0, 0, 0, -1, 0, 1, 0));
    return QStringList{"amf", "blend", "cob", "hmp", "smd"}.contains(format) ? yUpFromZUp * root : root;
}

bool hasNonIdentityTransform(const aiNode& node)
{
    return !node.mTransformation.IsIdentity() ||
           std::any_of(node.mChildren, node.mChildren + node.mNumChildren,
                       [](const aiNode* child) { return hasNonIdentityTransform(*child); });
}

/// Compensates for, or warns of, Assimp's known defects in `format`.
void applyFormatWorkarounds(MeshData& data, const aiScene& scene, const QString& format)
{
    if (format == "blend") {
        data.vertices.normals.clear(); // Assimp smooths them across hard edges.
        data.notes.warnings
            << "Most modifiers and node materials in a .blend file are ignored. Export as glTF to keep them.";
    }
    if (format == "amf" && hasNonIdentityTransform(*scene.mRootNode))
        data.notes.warnings << "AMF constellation transforms may be incorrect. Export as 3MF to preserve them.";
}

} // namespace

MeshData readWithAssimp(const QString& path, const QString& format, const Progress& progress)
{
    DataLossLog log;
    AssetPathResolver resolver(path);
    Assimp::Importer importer; // Takes ownership of its handlers.
    auto* ioSystem = new AssimpIoSystem(resolver);
    importer.SetIOHandler(ioSystem);
    importer.SetProgressHandler(new ProgressAdapter(progress));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);

    AssimpInput input = prepareAssimpInput(path, format, resolver, *ioSystem);
    const aiScene* scene = importer.ReadFile(input.name.toStdString(), 0);
    ioSystem->releaseContents();
    if (!scene || !scene->mRootNode)
        throw translateAssimpError(importer.GetErrorString(), format);

    NodeAnnotations annotations = matchAnnotations(*scene, std::move(input.nodes));
    annotateCamerasAndLights(*scene, format, annotations);
    hideAuxiliaryNodes(*scene, annotations);
    const QStringList hiddenMeshWarnings = resolveHiddenMeshes(*scene, annotations);
    const AssimpNodes nodes(*scene, computeRootTransform(*scene, format), std::move(annotations));
    checkFaces(nodes);

    // These steps modify the meshes in place. Assimp's others are slow or drop geometry, so buildMesh() replaces them.
    scene = importer.ApplyPostProcessing(aiProcess_Triangulate | aiProcess_GenUVCoords);
    if (!scene)
        throw translateAssimpError(importer.GetErrorString(), format);

    progress.report("Flattening the scene graph", parseFraction);
    TextureLoader textureLoader(resolver, progress);
    AssimpMaterials materials(*scene, textureLoader, std::move(input.materialHints));
    MeshData data = flattenScene(nodes, materials);
    data.notes.warnings << hiddenMeshWarnings;
    applyFormatWorkarounds(data, *scene, format);
    textureLoader.appendTo(data.notes);
    log.appendTo(data.notes);
    return data;
}

} // namespace shadowlab
