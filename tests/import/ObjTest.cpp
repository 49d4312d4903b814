#include "tests/import/Fixtures.h"

#include <QStringEncoder>

#include <numbers>
#include <random>

using namespace shadowlab;

namespace {

QByteArray encodeText(const QByteArray& text, QStringConverter::Encoding encoding)
{
    return QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(QString::fromUtf8(text));
}

double computeSurfaceArea(const Mesh& mesh)
{
    double area = 0;
    for (Index triangle = 0; triangle < mesh.triangleCount(); ++triangle)
        area += glm::length(mesh.topology.computeAreaNormal(triangle)) / 2;
    return area;
}

} // namespace

class ObjTest : public QObject {
    Q_OBJECT

private slots:
    void parsesSyntaxVariants_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("clean") << tetraObj;
        QTest::newRow("CRLF") << QByteArray(tetraObj).replace('\n', "\r\n");
        QTest::newRow("CR") << QByteArray(tetraObj).replace('\n', '\r');
        QTest::newRow("no final newline") << tetraObj.trimmed();
        QTest::newRow("UTF-8 BOM") << encodeText(tetraObj, QStringConverter::Utf8);
        QTest::newRow("UTF-16LE") << encodeText(tetraObj, QStringConverter::Utf16LE);
        QTest::newRow("UTF-16BE") << encodeText(tetraObj, QStringConverter::Utf16BE);
        QTest::newRow("Latin-1 comment") << "# W\xfcrfel\n" + tetraObj;
        QTest::newRow("indented, with tabs") << QByteArray(tetraObj).replace(' ', '\t').replace('\n', " \n  ");
        QTest::newRow("comments after data") << QByteArray(tetraObj).replace('\n', " # note\n");
        QTest::newRow("comment that ends in a backslash") << "# C:\\models\\\n" + tetraObj;
        QTest::newRow("continued lines") << QByteArray(tetraObj).replace(" 3 ", " 3 \\\n");
        QTest::newRow("number forms") << "v .0 -0. 1e-999\nv +2,0 0 0\nv 0 .3E1 0\nv 0 0 5 1.0\n" + tetraFaces;
        QTest::newRow("relative indices") << tetraVertices + "f -4 -2 -3\nf -4 -3 -1\nf -4 -1 -2\nf -3 -2 -1\n";
        QTest::newRow("faces first") << tetraFaces + tetraVertices;
        QTest::newRow("out-of-range attribute indices") << tetraVertices + "f 1/7/7 3//7 2/\n" + tetraFaces.mid(8);
        QTest::newRow("unused far vertex") << tetraObj + "v 1e9 1e9 1e9\n";
        QTest::newRow("seam") << tetraVertices + "v 0 3 1e-12\nf 1 3 2\nf 1 2 4\nf 1 4 5\nf 2 5 4\n";
        QTest::newRow("degenerate face") << tetraObj + "f 1 1 2\n";
    }

    void parsesSyntaxVariants()
    {
        QFETCH(QByteArray, text);
        const SharedMesh mesh = TestDirectory().importFile("Mod\u00e8le \u6a21\u578b 100%.OBJ", text);
        QVERIFY(isTetrahedron(*mesh));
        QCOMPARE(joinWarnings(*mesh), "");
    }

    void rejectsInvalidInput_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("cause");
        QTest::newRow("short vertex") << "v 1 2\n" + tetraObj << "line 1: The file is corrupt: a vertex has 2 numbers";
        QTest::newRow("non-numeric token")
            << "\nv 1 two 3\n" + tetraObj << "line 2: The file is corrupt: \"two\" is not a number";
        QTest::newRow("misspelt vertex") << "V 1 2 3\n" + tetraObj << "\"V\" is not a valid OBJ statement";
        QTest::newRow("index too high") << tetraObj + "f 1 2 9\n"
                                        << "line 9: The file is corrupt: a face references vertex 9";
        QTest::newRow("index too low") << tetraObj + "f 1 2 -5\n" << "\"-5\" is not a valid vertex reference";
        QTest::newRow("truncated in a face") << tetraObj.chopped(3) << "truncated";
        QTest::newRow("truncated in a vertex") << tetraVertices.chopped(3) << "truncated";
        QTest::newRow("points") << tetraVertices << "point cloud";
        QTest::newRow("lines") << tetraVertices + "l 1 2\n" << "no triangles";
        QTest::newRow("no area") << QByteArray("v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n")
                                 << "no triangles with non-zero area";
        QTest::newRow("coordinate over the limit") << "v 1e30 0 0\n" + tetraObj << "coordinate of about";
    }

    void rejectsInvalidInput()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, cause);
        VERIFY_CONTAINS(TestDirectory().getImportError("a.obj", text), cause);
    }

    void warnsAboutSkippedPrimitives()
    {
        const SharedMesh mesh =
            TestDirectory().importFile("a.obj", tetraObj + "v nan 0 0\nv 1.#INF 0 0\nf 1 2 5\nf 1 2 6\nl 1 2\n");
        QVERIFY(isTetrahedron(*mesh));
        VERIFY_CONTAINS(joinWarnings(*mesh), "2 triangles with non-finite coordinates");
        VERIFY_CONTAINS(joinWarnings(*mesh), "Lines, curves and points");
    }

    void warnsAboutPossibleTruncation()
    {
        VERIFY_CONTAINS(joinWarnings(*TestDirectory().importFile("a.obj", tetraVertices + "f 1 3 2")),
                        "may be truncated");
    }

    void warnsWhenOutlierCollapsesTriangles()
    {
        const SharedMesh mesh = TestDirectory().importFile("a.obj", tetraObj + "v 1e9 0 0\nv 0 1e9 0\nf 1 5 6\n");
        VERIFY_CONTAINS(joinWarnings(*mesh), "4 of 5 triangles");
    }

    void preservesPrecisionFarFromOrigin()
    {
        const SharedMesh mesh =
            TestDirectory().importFile("a.obj", "v 500000.01 0 4100000.01\nv 500000.03 0 4100000.01\n"
                                                "v 500000.01 0.03 4100000.01\nv 500000.01 0 4100000.06\n" +
                                                    tetraFaces);
        QVERIFY(hasBounds(*mesh, {500000.01, 0, 4100000.01}, {500000.03, 0.03, 4100000.06}));
        QCOMPARE(mesh->triangleCount(), 4U);
    }

    void triangulationPreservesConcaveArea()
    {
        std::mt19937 random(7);
        for (int iteration = 0; iteration < 12; ++iteration) {
            const int vertexCount = 4 + 5 * iteration;
            const double step = 2 * std::numbers::pi / vertexCount;
            std::vector<double> radii(vertexCount);
            std::ranges::generate(radii, [&] { return 1.0 + double(random() % 900) / 100; });
            QString vertices, face = "f";
            double area = 0;
            for (int i = 0; i < vertexCount; ++i) {
                vertices +=
                    QString("v %1 1 %2\n").arg(radii[i] * std::cos(i * step)).arg(radii[i] * std::sin(i * step));
                face += QString(" %1").arg(i + 1);
                area += radii[i] * radii[(i + 1) % vertexCount] * std::sin(step) / 2;
            }
            QCOMPARE_LT(
                std::abs(computeSurfaceArea(*TestDirectory().importFile("a.obj", (vertices + face).toUtf8())) / area -
                         1),
                1e-4);
        }
    }

    void preservesVertexColors()
    {
        for (const char* orange : {" 1 0.2 0\n", " 255 51 0\n", " 1 0.2 0 1\n"}) {
            const SharedMesh mesh =
                TestDirectory().importFile("a.obj", QByteArray(tetraVertices).replace('\n', orange) + tetraFaces);
            QVERIFY(isTetrahedron(*mesh));
            QCOMPARE(mesh->vertices->get().colors.at(0), glm::u8vec4(255, 51, 0, 255));
            QCOMPARE(getFirstMaterial(*mesh).color, glm::vec3(1));
        }
    }

    void readsAllMaterialLibraries()
    {
        const TestDirectory directory;
        directory.writeFile("one.mtl", "\xEF\xBB\xBFnewmtl deep  red \r\n\tKd 1 0 0\r\n");
        directory.writeFile("and two.mtl", "newmtl lamp\rKe 0,5\r");
        const SharedMesh mesh =
            directory.importFile("a.obj", tetraVertices + "usemtl deep red\nf 1 3 2\nusemtl lamp\nf 1 2 4\n"
                                                          "usemtl gold\nf 1 4 3\nmtllib one.mtl and two.mtl\n");
        QCOMPARE(mesh->sections.size(), 3U);
        QCOMPARE(mesh->materials[mesh->sections[0].material].color, glm::vec3(1, 0, 0));
        QCOMPARE(mesh->materials[mesh->sections[1].material].emission, glm::vec3(0.5));
        QCOMPARE(joinWarnings(*mesh), "No material library defines gold, so the default grey material is used.");
    }

    void fallsBackToLibraryWithModelBaseName()
    {
        const TestDirectory directory;
        VERIFY_CONTAINS(joinWarnings(*directory.importFile("a.obj", makeTexturedTetraObj("old.mtl"))),
                        "old.mtl was not found");
        directory.writeFile("a.mtl", "newmtl skin\nKd 0 1 0\n");
        QCOMPARE(getFirstMaterial(*directory.importFile("a.obj", makeTexturedTetraObj("old.mtl"))).color,
                 glm::vec3(0, 1, 0));
    }
};

IMPORT_TEST_MAIN(ObjTest)
#include "ObjTest.moc"
