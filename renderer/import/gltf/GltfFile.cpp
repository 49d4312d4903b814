#include "renderer/import/gltf/GltfFile.h"

#include "renderer/import/common/ImportErrors.h"
#include "renderer/import/gltf/GltfMaterials.h"
#include "renderer/import/gltf/GltfScene.h"

#include <QJsonDocument>
#include <QtEndian>

namespace shadowlab {
namespace {

constexpr qsizetype glbJsonOffset = 20;

/// GLB versions 1 and 2 both store the JSON length at offset 12 and the JSON at offset 20.
QByteArray extractGlbJson(const QByteArray& bytes)
{
    if (bytes.size() < glbJsonOffset)
        throw makeTruncatedHeaderError();
    const auto declaredBytes = qFromLittleEndian<quint32>(bytes.constData() + 8);
    if (bytes.size() < declaredBytes)
        throw makeTruncatedFileError(
            QString("it contains %1 of %2 declared bytes").arg(bytes.size()).arg(declaredBytes));
    return bytes.mid(glbJsonOffset, qFromLittleEndian<quint32>(bytes.constData() + 12));
}

/// Returns the data of the chunk that follows the JSON, reusing the memory of `bytes`.
QByteArray extractGlbBinaryChunk(QByteArray bytes)
{
    constexpr qsizetype chunkHeaderBytes = 8;
    const qsizetype jsonBytes = qFromLittleEndian<quint32>(bytes.constData() + 12);
    const qsizetype offset = glbJsonOffset + (jsonBytes + 3) / 4 * 4;
    if (bytes.mid(offset + 4, 4) != QByteArray("BIN\0", 4))
        return {};
    const auto length = qFromLittleEndian<quint32>(bytes.constData() + offset);
    bytes.remove(0, offset + chunkHeaderBytes).truncate(length);
    return bytes;
}

QJsonObject parseGltfJson(QByteArray text)
{
    while (text.endsWith('\0')) // Some exporters pad with NUL instead of spaces.
        text.chop(1);
    QJsonParseError error{};
    const QJsonDocument document = QJsonDocument::fromJson(text, &error);
    if (error.error == QJsonParseError::NoError)
        return document.object();
    if (error.offset >= text.trimmed().size() - 1)
        throw makeTruncatedFileError("the JSON is incomplete");
    throw makeCorruptFileError(QString("JSON syntax error (%1)").arg(error.errorString()),
                               QString("line %1").arg(text.left(error.offset).count('\n') + 1));
}

/// Extensions that give a texture an image in another format. Only the first has a decoder.
const QStringList imageSourceExtensions{"EXT_texture_webp", "EXT_texture_avif", "KHR_texture_basisu",
                                        "MSFT_texture_dds"};

void checkGltfExtensions(const QJsonObject& gltf)
{
    static const QStringList supported{
        "EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "KHR_meshopt_compression", "KHR_draco_mesh_compression",
        "KHR_mesh_quantization", "KHR_node_visibility", "KHR_lights_punctual", "KHR_texture_transform", "MSFT_lod",
        // These do not change the geometry of the static scene.
        "KHR_animation_pointer", "KHR_interactivity", "KHR_node_hoverability", "KHR_node_selectability",
        "EXT_lights_image_based", "KHR_xmp_json_ld", "KHR_binary_glTF", "KHR_technique_webgl", "KHR_techniques_webgl"};
    QStringList unsupported = gltf["extensionsRequired"].toVariant().toStringList();
    unsupported.removeIf([](const QString& name) {
        return supported.contains(name) || imageSourceExtensions.contains(name) || name.startsWith("KHR_materials_");
    });
    if (!unsupported.isEmpty())
        throw InputError{
            .cause = QString("The file requires the unsupported glTF extension %1.").arg(unsupported.join(" and ")),
            .remedy = "Import it into Blender, and export it as glTF with the default settings."};
}

/// Assimp reads only a texture's `source`. An image that has no decoder gets a warning when it is loaded.
void selectTextureSources(QJsonObject& gltf)
{
    QJsonArray textures = gltf.take("textures").toArray();
    for (QJsonValueRef entry : textures) {
        QJsonObject texture = entry.toObject();
        for (const QString& name : imageSourceExtensions) {
            const QJsonValue source = std::as_const(texture)["extensions"][name]["source"];
            if (source.isDouble() && (name == imageSourceExtensions.first() || !texture.contains("source")))
                texture["source"] = source;
        }
        entry = texture;
    }
    gltf["textures"] = textures;
}

} // namespace

GltfFile normalizeGltf(QByteArray bytes, AssetPathResolver& resolver)
{
    const bool isBinary = bytes.startsWith("glTF");
    GltfFile file{.json = parseGltfJson(isBinary ? extractGlbJson(bytes) : bytes)};
    QJsonObject& gltf = file.json;
    checkGltfExtensions(gltf);
    // Version 1 references its objects by name, and has none of the features that need normalizing.
    if (gltf.value("nodes").isObject() || gltf.value("meshes").isObject()) {
        file.contents = std::move(bytes);
        return file;
    }
    if (const QString version = gltf.value("asset")["version"].toString(); !version.startsWith('2'))
        throw version.isEmpty() ? makeCorruptFileError("the JSON has no asset.version")
                                : makeReexportError(QString("glTF version %1 is not supported.").arg(version.left(16)));

    GltfBuffers buffers(gltf, isBinary ? extractGlbBinaryChunk(std::exchange(bytes, {})) : QByteArray(), resolver);
    bytes.clear();
    GltfAccessors accessors(gltf, buffers);
    file.nodes = normalizeGltfScene(gltf, accessors);
    accessors.writeTo(gltf);
    file.buffers = buffers.writeTo(gltf);
    selectTextureSources(gltf);
    labelGltfMaterials(gltf);
    gltf.remove("animations");
    gltf.remove("extensionsRequired");
    file.contents = QJsonDocument(gltf).toJson(QJsonDocument::Compact);
    return file;
}

} // namespace shadowlab
