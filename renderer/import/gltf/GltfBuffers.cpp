#include "renderer/import/gltf/GltfBuffers.h"

#include "renderer/import/common/ImportErrors.h"
#include "renderer/import/common/InputFile.h"
#include "renderer/import/common/MessageFormat.h"
#include "renderer/import/gltf/GltfMeshopt.h"

#include <QFileInfo>

namespace shadowlab {

QJsonValue getGltfElement(const QJsonArray& array, const QJsonValue& index, const char* kind)
{
    const QJsonValue element = array.at(index.toInt(-1));
    if (!element.isObject())
        throw makeCorruptFileError(index.isDouble() ? QString("%1 %2 does not exist").arg(kind).arg(index.toDouble())
                                                    : QString("a required %1 index is missing").arg(kind));
    return element;
}

GltfBuffers::GltfBuffers(const QJsonObject& gltf, const QByteArray& binaryChunk, AssetPathResolver& resolver)
    : m_resolver(resolver), m_buffers(gltf["buffers"].toArray()), m_views(gltf["bufferViews"].toArray())
{
    for (int index = 0; index < m_buffers.size(); ++index) {
        const QJsonValue buffer = m_buffers.at(index);
        if (findMeshoptExtension(buffer)["fallback"].toBool())
            continue;
        if (buffer["uri"].isString())
            m_bufferContents[index] = loadBuffer(buffer);
        else if (index == 0)
            m_bufferContents[index] = binaryChunk;
    }
}

QByteArray GltfBuffers::loadBuffer(const QJsonValue& buffer)
{
    const QString uri = buffer["uri"].toString();
    if (uri.isEmpty() || buffer["byteLength"] == 0)
        return {};
    if (uri.startsWith("data:"))
        return QByteArray::fromBase64(QStringView(uri).mid(uri.indexOf(',') + 1).toLatin1());
    const QString name = extractFileName(uri);
    const auto path = m_resolver.resolveFile(uri);
    if (!path)
        throw InputError{.cause = QString("The buffer file \"%1\" was not found.").arg(name),
                         .remedy = "Put it in the model's directory, or export as a single .glb file."};
    const qint64 size = QFileInfo(*path).size(), declaredBytes = buffer["byteLength"].toInteger();
    if (size < declaredBytes)
        throw makeTruncatedFileError(
            QString("%1 contains %2 of %3 declared bytes").arg(name).arg(size).arg(declaredBytes));
    if (size > limits::maxFileBytes)
        throw makeSizeLimitError(
            QString("The size of %1 exceeds the limit of %2.").arg(name, formatByteSize(limits::maxFileBytes)));
    reserveBytes(double(size));
    return readFile(*path);
}

QByteArrayView GltfBuffers::sliceBuffer(const QJsonValue& range)
{
    const QJsonValue buffer = getGltfElement(m_buffers, range["buffer"], "buffer");
    const int index = range["buffer"].toInt();
    if (!m_bufferContents.contains(index))
        m_bufferContents[index] = loadBuffer(buffer);
    const QByteArrayView contents = m_bufferContents[index];
    const qint64 offset = range["byteOffset"].toInteger(), length = range["byteLength"].toInteger();
    if (offset < 0 || length < 0 || length > contents.size() - offset)
        throw makeCorruptFileError(QString("a buffer view of %1 bytes at offset %2 exceeds buffer %3, of %4 bytes")
                                       .arg(length)
                                       .arg(offset)
                                       .arg(index)
                                       .arg(contents.size()));
    return contents.sliced(offset, length);
}

GltfBuffers::View GltfBuffers::readView(const QJsonValue& index)
{
    const QJsonValue view = getGltfElement(m_views, index, "buffer view");
    const qint64 stride = view["byteStride"].toInt();
    const QJsonValue compression = findMeshoptExtension(view);
    if (!compression.isObject())
        return {sliceBuffer(view), stride};

    if (!m_decodedViews.contains(index.toInt())) {
        reserveBytes(compression["count"].toDouble() * compression["byteStride"].toDouble());
        std::optional<QByteArray> decoded = decodeMeshopt(compression, sliceBuffer(compression));
        if (!decoded && !m_buffers.at(view["buffer"].toInt(-1))["uri"].isString())
            throw InputError{.cause = "The file uses features of KHR_meshopt_compression that the installed "
                                      "meshoptimizer library cannot decode.",
                             .remedy = "Export it with EXT_meshopt_compression, or without compression."};
        m_decodedViews[index.toInt()] = decoded ? std::move(*decoded) : sliceBuffer(view).toByteArray();
    }
    return {m_decodedViews[index.toInt()], stride, true};
}

int GltfBuffers::appendView(QByteArrayView bytes)
{
    m_views.append(QJsonObject{
        {"buffer", m_buffers.size()}, {"byteOffset", m_appendedBytes.size()}, {"byteLength", bytes.size()}});
    m_appendedBytes.append(bytes);
    return int(m_views.size() - 1);
}

void GltfBuffers::reserveBytes(double byteCount)
{
    m_reservedBytes += std::max(byteCount, 0.0);
    if (m_reservedBytes > double(limits::maxExtractedBytes))
        throw makeSizeLimitError(QString("The decoded size of the buffers exceeds the limit of %1.")
                                     .arg(formatByteSize(limits::maxExtractedBytes)));
}

QHash<QString, QByteArray> GltfBuffers::writeTo(QJsonObject& gltf) const
{
    QHash<QString, QByteArray> files;
    QJsonArray buffers;
    const auto addBuffer = [&](const QByteArray& contents) {
        const QString name = QString("normalized-buffer-%1").arg(buffers.size());
        files[name] = contents;
        buffers.append(QJsonObject{{"uri", name}, {"byteLength", contents.size()}});
    };
    for (int index = 0; index < m_buffers.size(); ++index)
        addBuffer(m_bufferContents.contains(index) ? m_bufferContents.at(index) : QByteArray());
    addBuffer(m_appendedBytes);
    gltf["buffers"] = buffers;
    gltf["bufferViews"] = m_views;
    return files;
}

} // namespace shadowlab
