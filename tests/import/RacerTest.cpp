#include "renderer/import/ModelReport.h"
#include "renderer/import/RacerTrack.h"
#include "renderer/import/common/Limits.h"
#include "renderer/import/racer/Dof.h"
#include "renderer/import/racer/TrackLayout.h"
#include "tests/import/Fixtures.h"

#include <QJsonArray>

using namespace shadowlab;

namespace {

QByteArray encodeInt32(qsizetype value)
{
    return toBytes<qint32>({qint32(value)});
}

/// A red tetrahedron. `lengthError` is added to the declared length of each known chunk.
QByteArray makeTetraDof(int lengthError = 0, const std::vector<quint16>& indices = tetraIndices,
                        const QByteArray& texture = {})
{
    const auto makeChunk = [&](const char* tag, const QByteArray& payload) {
        return tag + encodeInt32(payload.size() + lengthError) + payload;
    };
    const QByteArray unknown = "XTRA" + encodeInt32(3) + "abc";
    const QByteArray colors = toBytes<float>({0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0});
    const QByteArray textures =
        texture.isEmpty() ? encodeInt32(0) : encodeInt32(1) + toBytes<quint16>({quint16(texture.size())}) + texture;
    const QByteArray material =
        makeChunk("MAT0", makeChunk("MCOL", colors) + unknown + makeChunk("MTEX", textures) + "MEND");
    const QByteArray submesh =
        makeChunk("GOB1", makeChunk("GHDR", toBytes<qint32>({0, 0, 0})) + unknown +
                              makeChunk("INDI", encodeInt32(qsizetype(indices.size())) + toBytes(indices)) +
                              makeChunk("VERT", encodeInt32(4) + toBytes(tetraPoints)) + "GEND");
    return makeChunk("DOF1", makeChunk("MATS", encodeInt32(1) + material) +
                                 makeChunk("GEOB", encodeInt32(1) + submesh) + encodeInt32(0) + "EDOF");
}

const char* const geometryIni = "objects\n{\n  a\n  {\n    file=a.dof\n  }\n  b\n  {\n    file=b.dof\n  }\n}\n"
                                "shadows\n{\n  s\n  {\n    file=s.dof\n    extrude=12.5\n  }\n}\n";

QString summarizeLayout(const TrackLayout& layout)
{
    QStringList entries;
    for (const TrackLayout::Entry& entry : layout.objects)
        entries << entry.file;
    for (const TrackLayout::Entry& entry : layout.shadows)
        entries << QString("%1@%2").arg(entry.file).arg(entry.extrusion.value_or(-1));
    return entries.join(' ');
}

} // namespace

class RacerTest : public QObject {
    Q_OBJECT

private slots:
    void parsesIniTreeWithInheritance()
    {
        const Ini ini("a=1 2 ; note\n{ b=first\n b=second\n}\nbases { x { size=3\n kind=old\n } }\n"
                      "c~bases.x { kind=new\n }\nd~c\ncycle~other\nother~cycle\n");
        QCOMPARE(ini.find("a")->value, "1 2");
        QCOMPARE(ini.find("A.b")->value, "first");
        QCOMPARE(ini.find("d.size")->value, "3");
        QCOMPARE(ini.find("d.kind")->value, "new");
        QVERIFY(!ini.find("cycle.size"));
        QVERIFY(!ini.unmatchedBraceLine());
    }

    void magentaIsTransparentWithoutAFringe()
    {
        const TestDirectory directory;
        const auto read = [&](QColor left, QColor right) {
            directory.writeFile("tree.png", encodePng(makeTwoPixelImage(left, right).scaled(8, 1)));
            return directory.readMeshData("a.dof", makeTetraDof(0, tetraIndices, "tree.png")).materials.at(0);
        };
        const Material tree = read(Qt::green, Qt::magenta);
        QCOMPARE(tree.alphaMode, AlphaMode::Mask);
        for (int x = 0; x < 8; ++x)
            QCOMPARE(tree.texture.image->pixelColor(x, 0), QColor(0, 255, 0, x < 4 ? 255 : 0));
        QCOMPARE(read(Qt::magenta, Qt::magenta).alphaMode, AlphaMode::Mask);
        QCOMPARE(read(Qt::green, QColor(254, 0, 255)).alphaMode, AlphaMode::Opaque);
    }

    void parsesLayoutVariants_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<bool>("expectsWarning");
        const auto replaceText = [](const char* from, const char* to) {
            return QByteArray(geometryIni).replace(from, to);
        };
        QTest::newRow("clean") << QByteArray(geometryIni) << false;
        QTest::newRow("mixed line endings") << replaceText("{\n", "{\r").replace("}\n", "}\r\n") << false;
        QTest::newRow("byte order mark") << replaceText("objects", "\xEF\xBB\xBFobjects") << false;
        QTest::newRow("not UTF-8") << replaceText(".dof", ".dof ; Stra\xdf") << false;
        QTest::newRow("spaced") << replaceText("=", " =\t") << false;
        QTest::newRow("decimal comma") << replaceText("12.5", "12,5") << false;
        QTest::newRow("duplicate name") << replaceText("  b\n", "a { file=again.dof\n}\nb\n") << false;
        QTest::newRow("entry with no file") << replaceText("  b\n", "lod=3\nnote { flags=2\n}\nb\n") << false;
        QTest::newRow("section not closed") << replaceText("}\nshadows", "shadows") << true;
        QTest::newRow("entry not closed") << replaceText("  }\n  b", "  b") << true;
        QTest::newRow("closed twice") << replaceText("  }\n  b", "}}\n  b") << true;
    }

    void parsesLayoutVariants()
    {
        QFETCH(QByteArray, text);
        QFETCH(bool, expectsWarning);
        const TrackLayout layout = readTrackLayout(Ini(text));
        QCOMPARE(summarizeLayout(layout), "a.dof b.dof s.dof@12.5");
        QCOMPARE(!layout.warnings.isEmpty(), expectsWarning);
    }

    void reportsInvalidValueAndExcessiveNesting()
    {
        const TrackLayout layout = readTrackLayout(Ini(QByteArray(geometryIni).replace("12.5", "far")));
        QCOMPARE(layout.warnings, {"Line 17 of geometry.ini is ignored: extrude should be a number, not \"far\"."});
        VERIFY_CONTAINS(captureError([] { const Ini deep(QByteArray("a{").repeated(limits::maxIniDepth + 1)); }),
                        "nested deeper");
    }

    void ignoresIncorrectDofChunkLengths()
    {
        for (const int lengthError : {0, -4, -2, 1 << 30}) {
            const SharedMesh mesh = TestDirectory().importFile("a.DOF", makeTetraDof(lengthError));
            QVERIFY(isTetrahedron(*mesh));
            QCOMPARE(getFirstMaterial(*mesh).color, glm::vec3(1, 0, 0));
        }
    }

    void rejectsTruncatedDof()
    {
        const QByteArray bytes = makeTetraDof();
        for (qsizetype size = 0; size < bytes.indexOf("GEND") + 4; ++size)
            QVERIFY_THROWS_EXCEPTION(InputError, parseDof(bytes.left(size)));
    }

    void skipsInvalidTrackFiles()
    {
        const TestDirectory directory;
        QByteArray objects;
        for (const QByteArray name : {"good", "missing", "empty", "truncated", "bad_index"})
            objects += name + " { file=" + name + ".dof\n}\n";
        directory.writeFile("Geometry.INI", "objects {\n" + objects + "}\n");
        directory.writeFile("GOOD.dof", makeTetraDof());
        directory.writeFile("empty.dof", "");
        directory.writeFile("truncated.dof", makeTetraDof().left(150));
        directory.writeFile("bad_index.dof", makeTetraDof(0, {0, 1, 2, 0, 1, 99}));
        QVERIFY(isRacerTrack(directory.path()));

        const RacerTrack track = openRacerTrack(directory.path());
        QCOMPARE(track.scene.objects.size(), 1U);
        QCOMPARE(track.scene.objects[0].mesh().triangleCount(), 5U);
        QVERIFY(track.scene.objects[0].casts);
        for (const char* expected :
             {"Skipped missing.dof", "Skipped empty.dof", "Skipped truncated.dof", "bad_index.dof is corrupt"})
            VERIFY_CONTAINS(track.warnings.join('\n'), expected);
    }

    void appliesLightGridAndShadowSettings()
    {
        const TestDirectory directory;
        for (const char* name : {"a.dof", "b.dof", "s.dof"})
            directory.writeFile(name, makeTetraDof());
        directory.writeFile("special.ini", "gfx { sun=0 30 40\n { ambient=0.5 0.25 0 1\n } }\n"
                                           "grid { pos0 { from { x=100\n y=7\n z=0\n } to { x=104\n y=7\n z=0\n } } }");
        directory.writeFile("gfx.ini", "renderer { stencil_shadows=0\n { simple=1\n } }");
        const RacerTrack track = openRacerTrack(directory.writeFile("geometry.ini", geometryIni));
        QVERIFY(!track.stencilShadows);
        QVERIFY(track.modulativeShadows);
        const Scene& scene = track.scene;
        QCOMPARE(scene.lights.at(0).type, Light::Type::Directional);
        QCOMPARE_LT(glm::distance(scene.lights[0].direction, {0, -0.6f, -0.8f}), 1e-6f);
        QCOMPARE(scene.ambient, glm::vec3(0.5, 0.25, 0));
        QVERIFY(scene.camera.position.x < 100 && scene.camera.target.x > 104 && scene.camera.position.y > 7);
        QVERIFY(scene.objects.at(0).visible && !scene.objects[0].casts);
        QVERIFY(!scene.objects.at(1).visible && scene.objects[1].casts);
        QCOMPARE(scene.objects[1].extrusion.value_or(0), 12.5f);
    }

    void rejectsInvalidTrack()
    {
        const TestDirectory directory;
        VERIFY_CONTAINS(captureError([&] { openRacerTrack(directory.writeFile("desktop.ini", "[View]\nMode=1\n")); }),
                        "lists no objects");
        VERIFY_CONTAINS(captureError([&] { openRacerTrack(directory.path()); }), "has no geometry.ini");
        VERIFY_CONTAINS(captureError([&] { openRacerTrack(directory.writeFile("geometry.ini", geometryIni)); }),
                        "Skipped a.dof");
    }

    void builtInTrackPassesValidation()
    {
        const QString path = ":/resources/tracks/ring";
        const QJsonObject report = inspectFile(path).toJson();
        QCOMPARE(report["warnings"].toArray(), QJsonArray());
        QCOMPARE(report["shadow_models"].toArray().size(), 3);
        QCOMPARE(report["textures"]["loaded"].toInt(), 2);

        const Scene scene = openRacerTrack(path).scene;
        QCOMPARE(std::ranges::count(scene.objects, true, &Object::backdrop), 1);
        for (const Object& object : scene.objects)
            QCOMPARE(importModel(object.source.model)->topology.points, object.mesh().topology.points);
        QVERIFY(importModel(path + "/car.dof")->topology.openEdges().empty());
    }
};

IMPORT_TEST_MAIN(RacerTest)
#include "RacerTest.moc"
