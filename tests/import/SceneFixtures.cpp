#include "tests/import/SceneFixtures.h"

#include "tests/import/Fixtures.h"

namespace shadowlab {
namespace {

using FbxRecords = std::vector<FbxBuilder::Record>;

template <class T>
FbxBuilder::Record makeFbxArray(const QByteArray& name, const std::vector<T>& values)
{
    return {name, {QVariant(QVariantList(values.begin(), values.end()))}};
}

QByteArray formatFbxValue(const QVariant& value)
{
    if (value.typeId() == QMetaType::QVariantList)
        return QString("*%1 {\na: %2\n}").arg(value.toList().size()).arg(value.toStringList().join(',')).toUtf8();
    return value.typeId() == QMetaType::QString ? '"' + value.toByteArray() + '"' : value.toByteArray();
}

QByteArray formatFbxRecords(const FbxRecords& records)
{
    QByteArray text;
    for (const auto& [name, values, children] : records) {
        QByteArrayList fields;
        for (const QVariant& value : values)
            fields << formatFbxValue(value);
        text +=
            name + ": " + fields.join(',') + (children.empty() ? "" : " {\n" + formatFbxRecords(children) + '}') + '\n';
    }
    return text;
}

QByteArray encodeFbxValue(const QVariant& value)
{
    switch (value.typeId()) {
    case QMetaType::Int:
        return 'I' + toBytes<int>({value.toInt()});
    case QMetaType::LongLong:
        return 'L' + toBytes<qint64>({value.toLongLong()});
    case QMetaType::Double:
        return 'D' + toBytes<double>({value.toDouble()});
    case QMetaType::QString: {
        const QStringList parts = value.toString().split("::");
        const QByteArray text = (parts.size() == 2 ? parts[1] + QChar(0) + QChar(1) + parts[0] : parts[0]).toUtf8();
        return 'S' + toBytes<int>({int(text.size())}) + text;
    }
    default:
        const QVariantList list = value.toList();
        QByteArray elements;
        for (const QVariant& element : list)
            elements += encodeFbxValue(element).mid(1);
        return encodeFbxValue(list[0]).left(1).toLower() + toBytes<int>({int(list.size()), 0, int(elements.size())}) +
               elements;
    }
}

void appendFbxRecords(QByteArray& file, const FbxRecords& records, int offsetBytes)
{
    const auto encodeOffset = [&](qint64 offset) { return toBytes<qint64>({offset}).left(offsetBytes); };
    for (const auto& [name, values, children] : records) {
        QByteArray encoded;
        for (const QVariant& value : values)
            encoded += encodeFbxValue(value);
        const qsizetype start = file.size();
        file += encodeOffset(0) + encodeOffset(values.size()) + encodeOffset(encoded.size()) + char(name.size()) +
                name + encoded;
        if (!children.empty())
            appendFbxRecords(file, children, offsetBytes);
        file.replace(start, offsetBytes, encodeOffset(file.size()));
    }
    file += QByteArray(3 * offsetBytes + 1, '\0');
}

} // namespace

qint64 FbxBuilder::addObject(const QByteArray& type, const QString& name, const QString& subclass, qint64 parent,
                             const Properties& properties, std::vector<Record> children)
{
    Record table{"Properties70", {}, {{"P", {"Comment", "KString", "", "", ""}}}};
    for (const QVariantList& property : properties) {
        const char* const valueType = property.size() == 4          ? "Vector"
                                      : property[0] == "Visibility" ? "Visibility"
                                                                    : "Number";
        Record& record = table.children.emplace_back("P", QVariantList{property[0], valueType, "", "A"});
        for (const QVariant& number : property.mid(1))
            record.values << number.toDouble();
    }
    children.push_back(table);
    const auto id = qint64(m_objects.size()) + 1;
    m_objects.push_back({type, {id, QString(type + "::" + name), subclass}, children});
    connect(id, parent);
    return id;
}

qint64 FbxBuilder::addTetrahedron(const QString& name, qint64 parent, const Properties& properties)
{
    const qint64 model = addObject("Model", name, "Mesh", parent, properties);
    m_lastGeometry = addObject("Geometry", "", "Mesh", model, {},
                               {makeFbxArray("Vertices", std::vector<double>(tetraPoints.begin(), tetraPoints.end())),
                                makeFbxArray<int>("PolygonVertexIndex", {0, 2, -2, 0, 1, -4, 0, 3, -3, 1, 2, -4})});
    return model;
}

void FbxBuilder::addSkin(qint64 joint)
{
    const std::vector<double> identity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    connect(joint, addObject("Deformer", "", "Cluster", addObject("Deformer", "", "Skin", m_lastGeometry), {},
                             {makeFbxArray<int>("Indexes", {0, 1, 2, 3}), makeFbxArray<double>("Weights", {1, 1, 1, 1}),
                              makeFbxArray("Transform", identity), makeFbxArray("TransformLink", identity)}));
}

void FbxBuilder::connect(qint64 source, qint64 destination, const QString& property)
{
    m_connections.push_back({"C", property.isEmpty() ? QVariantList{"OO", source, destination}
                                                     : QVariantList{"OP", source, destination, property}});
}

FbxRecords FbxBuilder::listRecords(int version) const
{
    return {{"FBXHeaderExtension", {}, {{"FBXVersion", {version}}}},
            {"Objects", {}, m_objects},
            {"Connections", {}, m_connections}};
}

QByteArray FbxBuilder::toText(int version) const
{
    return "; A comment { with a brace\n" + formatFbxRecords(listRecords(version));
}

QByteArray FbxBuilder::toBinary(int version) const
{
    QByteArray file = QByteArray("Kaydara FBX Binary  \0\x1a\0", 23) + toBytes<int>({version});
    appendFbxRecords(file, listRecords(version), version >= 7500 ? 8 : 4);
    return file;
}

QByteArray makeCollada(const QByteArray& libraries, const QByteArray& nodes)
{
    return R"(<?xml version="1.0"?><COLLADA version="1.4.1"><library_geometries><geometry id="tetra"><mesh>
<source id="s"><float_array id="a" count="12">0 0 0 2 0 0 0 3 0 0 0 5</float_array><technique_common>
<accessor source="#a" count="4" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
<param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
<triangles count="4"><input semantic="VERTEX" source="#v" offset="0"/><p>0 2 1 0 1 3 0 3 2 1 2 3</p></triangles>
</mesh></geometry></library_geometries>)" +
           libraries + R"(<library_visual_scenes><visual_scene id="w">)" + nodes +
           R"(</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#w"/></scene></COLLADA>)";
}

QByteArray make3dsChunk(quint16 id, const QByteArray& contents)
{
    return toBytes<quint16>({id}) + toBytes<quint32>({quint32(6 + contents.size())}) + contents;
}

} // namespace shadowlab
