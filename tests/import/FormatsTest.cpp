#include "renderer/import/common/Limits.h"
#include "tests/import/Fixtures.h"

#include <QtEndian>

using namespace shadowlab;

namespace {

QByteArray makeBinaryStl(const QByteArray& title, quint32 declaredTriangleCount = 4)
{
    QByteArray bytes = title.leftJustified(80, ' ') + toBytes<quint32>({declaredTriangleCount});
    for (std::size_t corner = 0; corner < tetraIndices.size(); ++corner) {
        bytes += QByteArray(corner % 3 == 0 ? 12 : 0, '\0');
        bytes += toBytes(tetraPoints).mid(12 * tetraIndices[corner], 12);
        bytes += QByteArray(corner % 3 == 2 ? 2 : 0, '\0');
    }
    return bytes;
}

QByteArray makeTextStl()
{
    const QByteArrayList points = QByteArray(tetraVertices).replace('v', "vertex").split('\n');
    QByteArray text = "solid tetra\n";
    for (std::size_t i = 0; i < tetraIndices.size(); i += 3)
        text += "facet normal 0 0 0\nouter loop\n" + points[tetraIndices[i]] + '\n' + points[tetraIndices[i + 1]] +
                '\n' + points[tetraIndices[i + 2]] + "\nendloop\nendfacet\n";
    return text + "endsolid tetra\n";
}

QByteArray makePlyHeader(const QByteArray& format, const QByteArray& type, const QByteArray& faces)
{
    return "ply\nformat " + format + " 1.0\nelement vertex 4\nproperty " + type + " x\nproperty " + type +
           " y\nproperty " + type + " z\n" + faces + "end_header\n";
}

const char* const plyFaces = "element face 4\nproperty list uchar ushort vertex_indices\n";
const char* const plyTextPoints = "0 0 0\n2 0 0\n0 3 0\n0 0 5\n";

QByteArray makeTextPly()
{
    return makePlyHeader("ascii", "float", plyFaces) + plyTextPoints + "3 0 2 1\n3 0 1 3\n3 0 3 2\n3 1 2 3\n";
}

template <class T>
QByteArray makeBinaryPly(const QByteArray& type, std::vector<T> points, bool bigEndian = false)
{
    std::vector<quint16> indices = tetraIndices;
    if (bigEndian) {
        qToBigEndian<T>(points.data(), qsizetype(points.size()), points.data());
        qToBigEndian<quint16>(indices.data(), qsizetype(indices.size()), indices.data());
    }
    QByteArray bytes =
        makePlyHeader(bigEndian ? "binary_big_endian" : "binary_little_endian", type, plyFaces) + toBytes(points);
    for (int face = 0; face < 4; ++face)
        bytes += '\3' + toBytes(indices).mid(6 * face, 6);
    return bytes;
}

} // namespace

class FormatsTest : public QObject {
    Q_OBJECT

private slots:
    void importsFormatVariants_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        const auto addRow = [](const char* name, const QByteArray& bytes) { QTest::newRow(name) << name << bytes; };
        addRow("binary.STL", makeBinaryStl("made by a slicer"));
        addRow("binary with solid header.stl", makeBinaryStl("solid tetra"));
        addRow("trailing bytes.stl", makeBinaryStl("solid") + "padding");
        addRow("zero triangle count.stl", makeBinaryStl("", 0));
        addRow("text.stl", makeTextStl());
        addRow("upper case with CR.stl", makeTextStl().toUpper().replace('\n', '\r'));
        addRow("byte order mark.stl", "\xEF\xBB\xBF" + makeTextStl());
        addRow("text.ply", makeTextPly());
        addRow("CRLF.ply", makeTextPly().replace('\n', "\r\n"));
        addRow("PLY with wrong extension.obj", makeTextPly());
        addRow("binary.ply", makeBinaryPly("float", tetraPoints));
        addRow("big-endian.ply", makeBinaryPly("float32", tetraPoints, true));
        QByteArray newlineFirst = makeBinaryPly("float", tetraPoints);
        addRow("data that starts with LF.ply", newlineFirst.replace(QByteArray("header\n\0", 8), "header\n\n"));
        addRow("strips.ply",
               makePlyHeader("ascii", "float", "element tristrips 1\nproperty list int int vertex_indices\n") +
                   plyTextPoints + "9 0 2 1 3 -1 1 3 0 2\n");
        addRow(
            "CR.off",
            QByteArray("OFF\n4 4 0\n" + makeTextPly().mid(makeTextPly().indexOf(plyTextPoints))).replace('\n', '\r'));
    }

    void importsFormatVariants()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        const SharedMesh mesh = TestDirectory().importFile(name, bytes);
        QVERIFY(isTetrahedron(*mesh));
        QCOMPARE(joinWarnings(*mesh), "");
    }

    void readsStlFaceColors()
    {
        const auto read = [](const QByteArray& title, const std::vector<quint16>& words) {
            QByteArray bytes = makeBinaryStl(title);
            for (qsizetype face = 0; face < 4; ++face)
                bytes.replace(132 + 50 * face, 2, toBytes(words).mid(2 * face, 2));
            return TestDirectory().readMeshData("a.stl", bytes);
        };
        const QByteArray greenHeader("COLOR=\0\xff\0\xff", 10);
        const glm::u8vec4 red(255, 0, 0, 255), green(0, 255, 0, 255), blue(0, 0, 255, 255);
        QCOMPARE(read("VisCAM", {0x801f, 0, 0, 0}).vertices.colors.at(0), blue);
        const MeshData materialise = read(greenHeader, {0x001f, 0x8000, 0x7c00, 0x7c00});
        QCOMPARE(materialise.vertices.colors.at(0), red);
        QCOMPARE(materialise.vertices.colors.at(3), green);
        QCOMPARE(materialise.vertices.colors.at(6), blue);
        QCOMPARE(read(greenHeader, {0x801f, 0xfc00, 0xfc00, 0xfc00}).vertices.colors.at(0), red);
        QCOMPARE(read(greenHeader, {0, 0, 0, 0}).materials.at(0).color, glm::vec3(0, 1, 0));
    }

    void reportsErrorCause_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        const auto addRow = [](const char* name, const QByteArray& bytes, const char* cause) {
            QTest::newRow(name) << name << bytes << cause;
        };
        addRow("zero bytes.fbx", "", "empty");
        addRow("pointer.fbx", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "git lfs pull");
        addRow("page.obj", "\n\n<!DOCTYPE html>\n<html>", "HTML page");
        addRow("new.blend", "BLENDER-v402 and more", "export as glTF");
        addRow("compressed.blend", "\x28\xb5\x2f\xfd and more", "Blender 2.8 or later");
        addRow("a.usdz", makeZip({{"a.usdc", "PXR-USDC"}}), "USD files are not supported");
        addRow("a.max", "data", "3ds Max");
        addRow("a.rar", "Rar!", "Only zip");
        addRow("a.mtl", "newmtl a", "material library");
        addRow("a.png", encodePng(Qt::red), "an image");
        addRow("a.docx2", "words", "not a supported .docx2 model");
        addRow("truncated binary.stl", makeBinaryStl("solid").chopped(60),
               "truncated: it contains 2 of 4 declared triangles");
        addRow("truncated text.stl", makeTextStl().chopped(40), "truncated");
        addRow("truncated binary.ply", makeBinaryPly("float", tetraPoints).chopped(1), "truncated");
        addRow("truncated text.ply", makeTextPly().chopped(8), "truncated");
        addRow("truncated.dae", "<?xml version=\"1.0\"?>\n<COLLADA><asset>", "truncated");
        addRow("truncated.glb", "glTF" + toBytes<quint32>({2, 900, 100, 0}),
               "truncated: it contains 20 of 900 declared bytes");
        addRow("truncated.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"name": )", "truncated");
        addRow("points.ply", makePlyHeader("ascii", "float", "") + plyTextPoints, "point cloud");
        addRow("bad index.ply", makeTextPly().replace("3 1 2 3", "3 1 2 4"), "vertex index that is out of range");
        addRow("too many.ply", makeTextPly().replace("face 4", "face 10000001"), "limit of 10,000,000 triangles");
        addRow("incorrect count.ply", makeTextPly().replace("vertex 4", "vertex 99999999999"), "truncated");
        addRow("incorrect count.off", "OFF\n353535235358 6 0\n0 0 0\n", "truncated");
    }

    void reportsErrorCause()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        VERIFY_CONTAINS(TestDirectory().getImportError(name, bytes), cause);
    }

    void rejectsOversizedFiles()
    {
        const TestDirectory directory;
        const QString path = directory.writeFile("a.stl", makeBinaryStl("", limits::maxTriangleCount + 1));
        QVERIFY(QFile::resize(path, 84 + 50 * (limits::maxTriangleCount + 1)));
        VERIFY_CONTAINS(captureError([&] { importModel(path); }), "limit of 10,000,000 triangles");
        QVERIFY(QFile::resize(path, limits::maxFileBytes + 1));
        VERIFY_CONTAINS(captureError([&] { importModel(path); }), "limit of 1 GiB");
    }

    void rejectsMissingFileAndDirectory()
    {
        VERIFY_CONTAINS(captureError([] { importModel(TestDirectory().path("missing.obj")); }), "no such file");
        VERIFY_CONTAINS(captureError([] { importModel(QDir::tempPath()); }), "is a directory");
    }

    void preservesPlyPrecisionFarFromOrigin()
    {
        std::vector<double> points(tetraPoints.begin(), tetraPoints.end());
        for (double& coordinate : points)
            coordinate = 4e6 + coordinate / 100;
        const SharedMesh mesh = TestDirectory().importFile("a.ply", makeBinaryPly("double", points));
        QVERIFY(hasBounds(*mesh, glm::dvec3(4e6), 4e6 + glm::dvec3(0.02, 0.03, 0.05)));
    }

    void warnsAboutPrecisionLoss()
    {
        const SharedMesh mesh =
            TestDirectory().importFile("a.off", "OFF\n3 1 0\n4e6 0 0\n4000009.1 0 0\n4e6 9 0\n3 0 1 2\n");
        VERIFY_CONTAINS(joinWarnings(*mesh), "far from its origin");
    }

    void warnsAboutPlyFacesOfFewerThanThreeVertices()
    {
        const SharedMesh mesh =
            TestDirectory().importFile("a.ply", makeTextPly().replace("face 4", "face 6") + "2 0 1\n1 3\n");
        QVERIFY(isTetrahedron(*mesh));
        VERIFY_CONTAINS(joinWarnings(*mesh), "were skipped (2 elements)");
    }

    void preservesPlyPerFaceUvs()
    {
        const TestDirectory directory;
        directory.writeFile("scan.png", encodePng(Qt::green));
        const SharedMesh mesh = directory.importFile(
            "a.ply", makePlyHeader("ascii", "float",
                                   "comment TextureFile scan.png\nelement face 2\n"
                                   "property list uchar int vertex_indices\nproperty list uchar float texcoord\n") +
                         plyTextPoints + "3 0 2 1 6 0 0 0 0 0 0\n3 0 1 3 6 1 1 1 1 1 1\n");
        QVERIFY(getFirstMaterial(*mesh).texture);
        const std::vector<glm::vec2>& uvs = mesh->vertices->get().uvs;
        QCOMPARE(std::ranges::count(uvs, glm::vec2(0)), 3);
        QCOMPARE(std::ranges::count(uvs, glm::vec2(1)), 3);
    }

    void preservesPlyVertexColors()
    {
        const SharedMesh mesh = TestDirectory().importFile(
            "a.ply", makePlyHeader("ascii", "float",
                                   "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                                   "element face 1\nproperty list uchar int vertex_index\n") +
                         QByteArray(plyTextPoints).replace('\n', " 9 99 199\n") + "3 0 1 2\n");
        QCOMPARE(mesh->vertices->get().colors.at(0), glm::u8vec4(9, 99, 199, 255));
    }

    void listsSupportedFilePatterns()
    {
        for (const char* pattern : {"*.obj", "*.glb", "*.fbx", "*.zip", "*.dof"})
            QVERIFY2(listModelFilePatterns().contains(pattern), pattern);
    }
};

IMPORT_TEST_MAIN(FormatsTest)
#include "FormatsTest.moc"
