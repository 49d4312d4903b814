#include "tests/import/GltfBuilder.h"

#include <QJsonDocument>

namespace shadowlab {
namespace {

QJsonObject parseMembers(const QByteArray& members)
{
    QJsonParseError error{};
    const QJsonObject object = QJsonDocument::fromJson('{' + members + '}', &error).object();
    if (error.error != QJsonParseError::NoError)
        qFatal("Invalid JSON: %s", members.constData());
    return object;
}

QByteArray padToFourBytes(const QByteArray& bytes, char padding)
{
    return bytes.leftJustified((bytes.size() + 3) / 4 * 4, padding);
}

} // namespace

GltfBuilder::GltfBuilder()
{
    addValues(tetraPoints, 3);
    addValues(tetraIndices, 1);
    set(R"("asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}])");
    setPrimitive(R"("attributes": {"POSITION": 0}, "indices": 1)");
}

GltfBuilder& GltfBuilder::set(const QByteArray& members)
{
    const QJsonObject object = parseMembers(members);
    for (const QString& key : object.keys())
        m_json[key] = object[key];
    return *this;
}

GltfBuilder& GltfBuilder::setPrimitive(const QByteArray& members)
{
    return set(R"("meshes": [{"primitives": [{)" + members + "}]}]");
}

int GltfBuilder::addView(const QByteArray& bytes, const QByteArray& members)
{
    QJsonObject view = parseMembers(members);
    view["buffer"] = 0;
    view["byteOffset"] = m_buffer.size();
    view["byteLength"] = bytes.size();
    m_buffer += padToFourBytes(bytes, '\0');
    m_views.append(view);
    return int(m_views.size() - 1);
}

int GltfBuilder::addAccessor(const QByteArray& members)
{
    m_accessors.append(parseMembers(members));
    return int(m_accessors.size() - 1);
}

int GltfBuilder::addMeshoptView(const QByteArray& bytes, const QByteArray& members, const QString& extension)
{
    const int index = addView(bytes, members);
    const QJsonValue compression = m_views.at(index);
    QJsonObject view{{"buffer", 1},
                     {"byteLength", compression["count"].toDouble() * compression["byteStride"].toDouble()},
                     {"extensions", QJsonObject{{extension, compression}}}};
    if (compression["mode"] == "ATTRIBUTES")
        view["byteStride"] = compression["byteStride"];
    m_views[index] = view;
    m_json["extensionsRequired"] = QJsonArray{extension};
    return index;
}

QByteArray GltfBuilder::toGlb() const
{
    QJsonObject json = m_json;
    json["bufferViews"] = m_views;
    json["accessors"] = m_accessors;
    if (!json.contains("buffers"))
        json["buffers"] = QJsonArray{
            QJsonObject{{"byteLength", m_buffer.size()}},
            parseMembers(R"("byteLength": 1000, "extensions": {"EXT_meshopt_compression": {"fallback": true}})")};
    const auto makeChunk = [](const QByteArray& type, const QByteArray& data) {
        return toBytes<quint32>({quint32(data.size())}) + type + data;
    };
    const QByteArray chunks = makeChunk("JSON", padToFourBytes(QJsonDocument(json).toJson(), ' ')) +
                              makeChunk(QByteArray("BIN\0", 4), m_buffer);
    return "glTF" + toBytes<quint32>({2, quint32(12 + chunks.size())}) + chunks;
}

} // namespace shadowlab
