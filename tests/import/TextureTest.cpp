#include "renderer/import/common/Limits.h"
#include "tests/import/Fixtures.h"

using namespace shadowlab;

namespace {

SharedMesh importWithMap(const TestDirectory& directory, const QByteArray& statements)
{
    directory.writeFile("skin.mtl", "newmtl skin\nKd 0 0 0\n" + statements + '\n');
    return directory.importFile("a.obj", makeTexturedTetraObj("skin.mtl"));
}

/// One triangle for each element of `definitions`, which holds the statements of its material.
MeshData readWithMaterials(const TestDirectory& directory, const QByteArrayList& definitions)
{
    QByteArray library, model = "mtllib a.mtl\nvt 1 1\n" + tetraVertices;
    for (qsizetype i = 0; i < definitions.size(); ++i) {
        const QByteArray name(1, char(0xe0 + i)); // Invalid as UTF-8, so they differ only as bytes.
        library += "newmtl " + name + '\n' + definitions[i] + '\n';
        model += "usemtl " + name + "\nf 1/1 2/1 3/1\n";
    }
    directory.writeFile("a.mtl", library);
    return directory.readMeshData("a.obj", model);
}

} // namespace

class TextureTest : public QObject {
    Q_OBJECT

private slots:
    void resolvesTexturePath_data()
    {
        QTest::addColumn<QByteArray>("reference");
        QTest::addColumn<QString>("actualPath");
        const auto addRow = [](const char* rowName, const QByteArray& reference, const char* actualPath) {
            QTest::newRow(rowName) << reference << actualPath;
        };
        addRow("same directory", "oak.png", "oak.png");
        addRow("backslashes and case", R"(.\maps\dark oak.png  )", "Maps/Dark Oak.PNG");
        addRow("percent-encoded", "dark%20oak.png", "dark oak.png");
        addRow("quoted, with options", "-bm 1 -clamp on \"dark oak.png\"", "dark oak.png");
        addRow("Windows path", R"(C:\Users\kim\tex\oak.png)", "tex/oak.png");
        addRow("Mac path", "/Users/kim/Desktop/oak.png", "oak.png");
        addRow("file URL", "file:///C:/work/oak.png", "oak.png");
        addRow("subdirectory", "oak.png", "wood/light/oak.png");
        addRow("parent directory", "../shared/oak.png", "../shared/oak.png");
        addRow("sibling textures directory", "dark oak.tga", "../textures/dark_oak.png");
        addRow("non-Latin name", "\u6728.png", "\u6728.png");
        addRow("NFD name", "ch\u00eane.png", "che\u0302ne.png");
        addRow("Windows-1252 name", "gr\xfcn.png", "gr\u00fcn.png");
    }

    void resolvesTexturePath()
    {
        QFETCH(QByteArray, reference);
        QFETCH(QString, actualPath);
        const TestDirectory directory;
        directory.writeFile(actualPath, encodePng(Qt::green));
        const SharedMesh mesh = importWithMap(directory, "map_Kd " + reference);
        QCOMPARE(joinWarnings(*mesh), "");
        QCOMPARE(mesh->notes.loadedTextures, 1);
        QCOMPARE(getFirstMaterial(*mesh).texture.image->pixelColor(0, 0), QColor(Qt::green));
        QCOMPARE(getFirstMaterial(*mesh).texture.image->format(), QImage::Format_RGBX8888);
        QCOMPARE(getFirstMaterial(*mesh).color, glm::vec3(1));
    }

    void prefersMaterialLibraryDirectory()
    {
        const TestDirectory directory;
        directory.writeFile("oak.png", encodePng(Qt::red));
        directory.writeFile("lib/oak.png", encodePng(Qt::green));
        directory.writeFile("lib/skin.mtl", "newmtl skin\nmap_Kd oak.png\n");
        const SharedMesh mesh = directory.importFile("a.obj", makeTexturedTetraObj("lib\\skin.mtl"));
        QCOMPARE(getFirstMaterial(*mesh).texture.image->pixelColor(0, 0), QColor(Qt::green));
    }

    void ignoresFilesOutsideSearchPaths()
    {
        const TestDirectory directory;
        const QString outside = directory.writeFile("../../private.png", encodePng(Qt::red));
        directory.writeFile("../neighbour/private.png", encodePng(Qt::red));
        directory.writeFile("notes.txt", encodePng(Qt::red));
        QVERIFY(QFile::link(outside, directory.path("link.png")));
        for (const QString& name : QStringList{"../../private.png", outside, "link.png", "private.png", "notes.txt"}) {
            const SharedMesh mesh = importWithMap(directory, "map_Kd " + name.toUtf8());
            QVERIFY2(!getFirstMaterial(*mesh).texture, qPrintable(name));
            QCOMPARE(mesh->notes.missingTextures, {QFileInfo(name).fileName()});
        }
        directory.writeFile("../../far.mtl", "newmtl skin\nKd 1 0 0\n");
        VERIFY_CONTAINS(joinWarnings(*directory.importFile("b.obj", makeTexturedTetraObj("../../far.mtl"))),
                        "far.mtl was not found");
    }

    void warnsAboutMissingOrCorruptTexture()
    {
        const TestDirectory directory;
        const SharedMesh mesh = importWithMap(directory, "map_Kd oak.png");
        VERIFY_CONTAINS(joinWarnings(*mesh), "oak.png was not found");
        QCOMPARE_GE(getFirstMaterial(*mesh).color.r, 0.5f);
        directory.writeFile("oak.png", encodePng(Qt::red).left(40));
        VERIFY_CONTAINS(joinWarnings(*importWithMap(directory, "map_Kd oak.png")),
                        "Skipped the texture oak.png. The image is corrupt");
    }

    void appliesUvScaleAndOffset()
    {
        const TestDirectory directory;
        directory.writeFile("oak.png", encodePng(Qt::red));
        const SharedMesh mesh = importWithMap(directory, "map_Kd -s 4 2 1 -o 0.5 0 0 oak.png");
        QVERIFY(std::ranges::contains(mesh->vertices->get().uvs, glm::vec2(4.5, 0)));
        QVERIFY(std::ranges::contains(mesh->vertices->get().uvs, glm::vec2(0.5, 2)));
    }

    void warnsAboutAmbiguousTextureName()
    {
        const TestDirectory directory;
        directory.writeFile("sets/day/oak.png", encodePng(Qt::red));
        directory.writeFile("sets/copy/oak.png", encodePng(Qt::red));
        QCOMPARE(importWithMap(directory, "map_Kd oak.png")->notes.loadedTextures, 1);
        directory.writeFile("sets/night/oak.png", encodePng(Qt::blue));
        const SharedMesh mesh = importWithMap(directory, "map_Kd oak.png");
        VERIFY_CONTAINS(joinWarnings(*mesh), "matches several files: sets/copy/oak.png, sets/night/oak.png");
        QVERIFY(!getFirstMaterial(*mesh).texture);
        const SharedMesh night = importWithMap(directory, "map_Kd C:\\art\\night\\oak.png");
        QCOMPARE(getFirstMaterial(*night).texture.image->pixelColor(0, 0), QColor(Qt::blue));
    }

    void infersAlphaModeFromMtl()
    {
        const TestDirectory directory;
        directory.writeFile("leaf.png", encodePng(makeTwoPixelImage(Qt::green, Qt::transparent)));
        directory.writeFile("gloss.png", encodePng(makeTwoPixelImage(QColor(0, 0, 0, 90), QColor(0, 0, 0, 160))));
        directory.writeFile("mask.png", encodePng(makeTwoPixelImage(Qt::black, Qt::white)));
        const auto read = [&](const char* statements) {
            return readWithMaterials(directory, {statements}).materials[0];
        };
        QCOMPARE(read("map_Kd leaf.png").alphaMode, AlphaMode::Mask);
        QCOMPARE(read("map_Kd leaf.png\nd 1").alphaMode, AlphaMode::Opaque);
        QCOMPARE(read("map_Kd leaf.png\nd 1\nmap_d leaf.png").alphaMode, AlphaMode::Mask);
        QCOMPARE(read("map_Kd gloss.png").alphaMode, AlphaMode::Opaque);
        QCOMPARE(read("map_d gloss.png").alphaMode, AlphaMode::Blend);
        QCOMPARE(read("map_Kd mask.png\nmap_d mask.png").alphaMode, AlphaMode::Opaque);
        QCOMPARE(read("d 0.5").alphaMode, AlphaMode::Blend);
        QCOMPARE(getTwoAlphas(read("map_Kd gloss.png\nmap_d mask.png")), std::pair(0, 255));
        QCOMPARE(getTwoAlphas(read("map_d -imfchan r leaf.png")), std::pair(0, 0));
        QCOMPARE(read("d 0\nmap_d mask.png").opacity, 1);
    }

    void mtlOpacityNeverHidesTheWholeModel()
    {
        const auto readOpacities = [](const QByteArrayList& definitions) {
            QList<float> opacities;
            for (const Material& material : readWithMaterials(TestDirectory(), definitions).materials)
                opacities << material.opacity;
            return opacities;
        };
        QCOMPARE(readOpacities({"d 0", "Tr 0.25", "d 1\nTr 1", "d -halo 0.5"}), QList<float>({0, 0.75, 1, 0.5}));
        QCOMPARE(readOpacities({"d 0", "d 0"}), QList<float>({1, 1}));
        QCOMPARE(readOpacities({"Tr 1", "Tr 0.25"}), QList<float>({1, 0.25}));
    }

    void readsMtlEmissionAndNormalMaps()
    {
        const TestDirectory directory;
        directory.writeFile("red.png", encodePng(Qt::red));
        directory.writeFile("normal.png", encodePng(QColor(160, 128, 250)));
        directory.writeFile("height.png", encodePng(QColor(201, 201, 201)));
        const MeshData data = readWithMaterials(directory, {"map_Kd -clamp on red.png\nmap_Bump -bm 0.5 normal.png",
                                                            "bump height.png\nKe 1 1 1\nmap_Ke no.png",
                                                            "map_Kd red.png\nmap_Ke -s 3 2 red.png",
                                                            "illum 0\nmap_Kd red.png", "illum 0\nnorm height.png"});
        const std::vector<Material>& materials = data.materials;
        QCOMPARE(materials[0].texture.wrapT, Wrap::Edge);
        QVERIFY(materials[0].normalTexture && !materials[1].normalTexture && materials[4].normalTexture);
        QCOMPARE(materials[0].normalScale, 0.5f);
        QCOMPARE(materials[1].emission, glm::vec3(0));
        QCOMPARE(materials[2].emission, glm::vec3(1));
        QVERIFY(materials[3].isUnlit && !materials[4].isUnlit);
        for (const int triangle : {0, 2, 3})
            QCOMPARE(data.vertices.emissionUvs.at(data.indices[3 * triangle]),
                     triangle == 2 ? glm::vec2(3, 2) : glm::vec2(1));
        QVERIFY(data.vertices.normalUvs.empty());
    }

    void decodesColorMappedAnd16BitTarga()
    {
        const TestDirectory directory;
        // The colour map starts at index 5, and holds red and blue.
        const QByteArray header = QByteArray::fromHex("000101 0500 0200 18 00000000 0200 0100 08 00  0000ff ff0000");
        const SharedImage mapped = importImage(directory.writeFile("a.tga", header + "\6\5"));
        QCOMPARE(mapped->pixelColor(0, 0), QColor(Qt::blue));
        QCOMPARE(mapped->pixelColor(1, 0), QColor(Qt::red));
        VERIFY_CONTAINS(captureError([&] { importImage(directory.writeFile("b.tga", header + "\5\7")); }), "corrupt");
        const QByteArray packed = QByteArray::fromHex("000002 0000000000 00000000 0100 0100 10 00  e003");
        QCOMPARE(importImage(directory.writeFile("c.tga", packed))->pixelColor(0, 0), QColor(Qt::green));
    }

    void preservesColorOfTransparentTexels_data()
    {
        QTest::addColumn<QImage::Format>("format");
        QTest::addColumn<int>("width");
        QTest::addColumn<QString>("name");
        QTest::newRow("downscaled") << QImage::Format_ARGB32 << limits::maxTextureDimension + 4 << "a.png";
        QTest::newRow("palette") << QImage::Format_Indexed8 << 4 << "a.png";
        QTest::newRow("16 bits") << QImage::Format_RGBA64 << 4 << "a.png";
        QTest::newRow("WebP") << QImage::Format_RGB32 << 4 << "a.webp";
    }

    void preservesColorOfTransparentTexels()
    {
        QFETCH(QImage::Format, format);
        QFETCH(int, width);
        QFETCH(QString, name);
        QImage image(width, 2, format);
        if (format == QImage::Format_Indexed8)
            image.setColorTable({qRgba(255, 128, 0, 0)});
        image.fill(QColor(255, 128, 0, 0));
        const TestDirectory directory;
        QVERIFY(image.save(directory.writeFile(name, "-"), nullptr, 100));
        QCOMPARE(importImage(directory.path(name))->pixel(0, 0), image.pixel(0, 0));
    }

    void decodesRleTarga()
    {
        // Two rows, bottom to top: an RLE packet of two red pixels, then a raw packet of blue and green.
        const QByteArray targa =
            QByteArray::fromHex("00000a 0000000000 00000000 0200 0200 18 00  81 0000ff  01 ff0000 00ff00");
        const TestDirectory directory;
        const SharedImage image = importImage(directory.writeFile("a.TGA", targa));
        QCOMPARE(image->pixelColor(1, 1), QColor(Qt::red));
        QCOMPARE(image->pixelColor(0, 0), QColor(Qt::blue));
        QCOMPARE(image->pixelColor(1, 0), QColor(Qt::green));
        VERIFY_CONTAINS(captureError([&] { importImage(directory.writeFile("b.tga", targa.chopped(1))); }), "corrupt");
    }

    void enforcesImageSizeLimits()
    {
        const TestDirectory directory;
        const auto importWithWidth = [&](int width) {
            return importImage(
                directory.writeFile("a.png", encodePng(makeTwoPixelImage(Qt::red, Qt::blue).scaled(width, 8))));
        };
        QCOMPARE(importWithWidth(2 * limits::maxTextureDimension)->size(), QSize(limits::maxTextureDimension, 4));
        VERIFY_CONTAINS(captureError([&] { importWithWidth(limits::maxImageDimension + 1); }),
                        "exceeds the limit of 16384");
    }
};

IMPORT_TEST_MAIN(TextureTest)
#include "TextureTest.moc"
