#include "renderer/import/common/Limits.h"
#include "renderer/import/common/ZipExtractor.h"
#include "tests/import/Fixtures.h"

#include <QtEndian>

using namespace shadowlab;

namespace {

QByteArray makeTetraZip()
{
    return makeZip({{"tetra.obj", tetraObj + QByteArray(500, '\n')}});
}

/// Offsets in a central directory entry.
enum class ZipField { Flags = 8, Method = 10, Checksum = 16, UncompressedSize = 24 };

template <class T>
QByteArray makeTetraZipWith(ZipField field, T value)
{
    QByteArray zip = makeTetraZip();
    qToLittleEndian(value, zip.data() + zip.indexOf("PK\1\2") + int(field));
    return zip;
}

/// An object with one triangle for each element of `triangleAttributes`.
QByteArray make3mfObject(const QByteArrayList& triangleAttributes, const QByteArray& objectAttributes = "id='1'")
{
    QByteArray triangles;
    for (const QByteArray& attributes : triangleAttributes)
        triangles += "<triangle v1='0' v2='1' v3='2' " + attributes + "/>";
    return "<object " + objectAttributes +
           "><mesh><vertices><vertex x='2' y='0' z='0'/><vertex x='0' y='3' z='0'/><vertex x='0' y='0' z='5'/>"
           "</vertices><triangles>" +
           triangles + "</triangles></mesh></object>";
}

/// A package that builds object 1 of `resources`.
QByteArray make3mf(const QByteArray& resources, QMap<QString, QByteArray> files = {})
{
    files["_rels/.rels"] = "<Relationships><Relationship Target='/3D/3dmodel.model' Id='r' "
                           "Type='http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel'/></Relationships>";
    files["3D/3dmodel.model"] =
        "<model><resources>" + resources + "</resources><build><item objectid='1'/></build></model>";
    return makeZip(files);
}

} // namespace

class ArchiveTest : public QObject {
    Q_OBJECT

private slots:
    void importsModelFromNestedArchive()
    {
        const QByteArray inner = makeZip({{"tetra.obj", makeTexturedTetraObj("tetra.mtl")},
                                          {"tetra.mtl", "newmtl skin\nmap_Kd D:\\art\\oak.png\n"},
                                          {"__MACOSX/._tetra.obj", QByteArray(900, 'x')}});
        const SharedMesh mesh = TestDirectory().importFile(
            "a.ZIP",
            makeZip({{"source/tetra.zip", inner}, {"textures/oak.png", encodePng(Qt::green)}, {"license.txt", "CC0"}}));
        QVERIFY(isTetrahedron(*mesh));
        QCOMPARE(mesh->notes.loadedTextures, 1);
        QCOMPARE(joinWarnings(*mesh), "");
    }

    void warnsAboutOtherModels()
    {
        const SharedMesh mesh =
            TestDirectory().importFile("a.zip", makeZip({{"kit\\body.obj", tetraObj},
                                                         {"kit/lid.obj", tetraVertices + "f 1 2 3\n"},
                                                         {"kit/body.blend", "BLENDER-v402"}}));
        QVERIFY(isTetrahedron(*mesh));
        QCOMPARE(joinWarnings(*mesh), "Opened kit/body.obj. Extract the archive to open its other models: lid.obj.");
    }

    void converts3mfToYUp()
    {
        const SharedMesh mesh = TestDirectory().importFile("a.3mf", make3mf(make3mfObject({""})));
        QVERIFY(hasBounds(*mesh, {0, 0, -3}, {2, 5, 0}));
    }

    void reads3mfLinkedParts()
    {
        // Both parts use the ID 1. The second component is mirrored, and the third is a modifier.
        const QByteArray root =
            "<object id='1'><components><component p:path='/3D/Objects/a b.model' objectid='1'/>"
            "<component p:path='/3D/Objects/A%20b.model' objectid='1' transform='-1 0 0 0 1 0 0 0 1 -4 0 0'/>"
            "<component p:path='/3D/Objects/a b.model' objectid='2'/></components></object>";
        const QByteArray part = "<model><resources>" + make3mfObject({""}) +
                                make3mfObject({""}, "id='2' type='other'") + "</resources></model>";
        const MeshData data = TestDirectory().readMeshData("a.3mf", make3mf(root, {{"3D/Objects/a b.model", part}}));
        QCOMPARE(data.indices, Indices({0, 1, 2, 3, 5, 4}));
        QCOMPARE(data.vertices.positions.at(3), glm::vec3(-6, 0, 0));
        VERIFY_CONTAINS(TestDirectory().getImportError("a.3mf", make3mf(root)), "no entry /3D/Objects/a b.model");
    }

    void reads3mfPropertiesOfEachTriangle()
    {
        const QByteArray groups =
            "<basematerials id='2'><base displaycolor='#FF0000'/><base displaycolor='#00FF00FF'/></basematerials>"
            "<c:colorgroup id='3'><c:color color='#0000FF'/><c:color color='#FFFF00'/></c:colorgroup>"
            "<c:texture2d id='4' path='/3D/t.png' tilestyleu='clamp' filter='nearest'/>"
            "<c:texture2dgroup id='5' texid='4'><c:tex2coord u='0' v='0'/><c:tex2coord u='0.5' "
            "v='2'/></c:texture2dgroup>"
            "<c:multiproperties id='6' pids='2 5'><c:multi pindices='0 1'/></c:multiproperties>";
        const QByteArray object =
            make3mfObject({"", "p1='0'", "pid='3' p1='0' p2='1'", "pid='5' p1='0' p3='1'", "pid='6' p1='0'"},
                          "id='1' pid='2' pindex='1'");
        const MeshData data =
            TestDirectory().readMeshData("a.3mf", make3mf(groups + object, {{"3D/t.png", encodePng(Qt::cyan)}}));
        const auto getMaterial = [&](int triangle) { return data.materials.at(data.materialOfTriangle.at(triangle)); };
        QCOMPARE(getMaterial(0).color, glm::vec3(0, 1, 0));
        QCOMPARE(getMaterial(1).color, glm::vec3(1, 0, 0));
        QCOMPARE(data.vertices.colors.at(data.indices[7]), glm::u8vec4(255, 255, 0, 255));
        QCOMPARE(data.vertices.colors.at(data.indices[8]), glm::u8vec4(0, 0, 255, 255));
        const MaterialTexture texture = getMaterial(3).texture;
        QVERIFY(texture && texture.wrapS == Wrap::Edge && texture.wrapT == Wrap::Repeat && texture.isNearest);
        QCOMPARE(data.vertices.uvs.at(data.indices[11]), glm::vec2(0.5, 2));
        QCOMPARE(data.vertices.uvs.at(data.indices[12]), glm::vec2(0.5, 2));
    }

    void rejectsInvalid3mf()
    {
        const auto getError = [](const QByteArray& resources) {
            return TestDirectory().getImportError("a.3mf", make3mf(resources));
        };
        const auto makeDoublingObject = [](int id, int childId) {
            return QString("<object id='%1'><components><component objectid='%2'/><component "
                           "objectid='%2'/></components></object>")
                .arg(id)
                .arg(childId)
                .toUtf8();
        };
        VERIFY_CONTAINS(getError("<object"), "XML syntax error");
        VERIFY_CONTAINS(getError(""), "object 1 is referenced but not defined");
        VERIFY_CONTAINS(getError(make3mfObject({""}).replace("v3='2'", "v3='3'")), "vertex");
        VERIFY_CONTAINS(getError(makeDoublingObject(1, 1)), "nested deeper");
        QByteArray chain = make3mfObject({""}, "id='40'");
        for (int id = 1; id < 40; ++id)
            chain += makeDoublingObject(id, id + 1);
        VERIFY_CONTAINS(getError(chain), "limit of 10,000,000 triangles");
    }

    void rejectsInvalidArchive_data()
    {
        QTest::addColumn<QByteArray>("zip");
        QTest::addColumn<QString>("cause");
        QTest::newRow("no model") << makeZip({{"readme.txt", "hello"}}) << "contains no model";
        QTest::newRow("corrupt model") << makeZip({{"m/a.obj", "v 1\n"}}) << "m/a.obj, line 1: The file is corrupt";
        QTest::newRow("only Blender") << makeZip({{"a.blend", "BLENDER-v402"}}) << "export as glTF";
        QTest::newRow("truncated") << makeTetraZip().chopped(30) << "truncated";
        QTest::newRow("over the size limit")
            << makeTetraZipWith<quint32>(ZipField::UncompressedSize, limits::maxExtractedBytes + 1) << "limit of 2 GiB";
        QTest::newRow("larger than declared")
            << makeTetraZipWith<quint32>(ZipField::UncompressedSize, 100) << "does not match its declared size";
        QTest::newRow("encrypted") << makeTetraZipWith<quint16>(ZipField::Flags, 1) << "encrypted with a password";
        QTest::newRow("unsupported method")
            << makeTetraZipWith<quint16>(ZipField::Method, 9) << "compression method Deflate64";
        QTest::newRow("wrong checksum") << makeTetraZipWith<quint32>(ZipField::Checksum, 1) << "CRC error";
        QByteArray nested = makeTetraZip();
        for (int depth = 0; depth < limits::maxArchiveDepth; ++depth)
            nested = makeZip({{"inner.zip", nested}});
        QTest::newRow("nested") << nested << "nested deeper than the limit of 3";
        QMap<QString, QByteArray> entries;
        while (entries.size() <= limits::maxArchiveEntryCount)
            entries.insert(QString::number(entries.size()), {});
        QTest::newRow("many files") << makeZip(entries) << "limit of 10,000 files";
    }

    void rejectsInvalidArchive()
    {
        QFETCH(QByteArray, zip);
        QFETCH(QString, cause);
        VERIFY_CONTAINS(TestDirectory().getImportError("a.zip", zip), cause);
    }

    void skipsPathTraversalEntries()
    {
        const TestDirectory directory;
        ZipExtractor().extract(
            directory.writeFile("a.zip", makeZip({{"../up.txt", "x"}, {"..\\back.txt", "x"}, {"in.txt", "x"}})),
            directory.path("out"));
        QCOMPARE(QDir(directory.path()).entryList(QDir::Files), {"a.zip"});
        QCOMPARE(QDir(directory.path("out")).entryList(QDir::Files), {"in.txt"});
    }
};

IMPORT_TEST_MAIN(ArchiveTest)
#include "ArchiveTest.moc"
