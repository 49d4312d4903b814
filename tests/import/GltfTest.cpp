#include "tests/import/GltfBuilder.h"

#include <QBuffer>

#include <draco/compression/encode.h>
#include <meshoptimizer.h>

using namespace shadowlab;

namespace {

/// Returns the value of `attribute` at the first vertex that is at `position`.
template <class T>
T getAttributeAt(const Mesh& mesh, std::vector<T> Vertices::* attribute, glm::vec3 position)
{
    const Vertices& vertices = mesh.vertices->get();
    return (vertices.*attribute).at(std::ranges::find(vertices.positions, position) - vertices.positions.begin());
}

QByteArray quoteJson(const QByteArray& text)
{
    return '"' + text + '"';
}

/// As a JSON string.
QByteArray makeDataUri(const QByteArray& bytes)
{
    return quoteJson("data:application/octet-stream;base64," + bytes.toBase64());
}

/// `encode` writes to a buffer of the given size, and returns the number of bytes written.
QByteArray encodeMeshopt(const std::function<std::size_t(unsigned char*, std::size_t)>& encode)
{
    QByteArray bytes(4096, '\0');
    return bytes.left(qsizetype(encode(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size())));
}

QByteArray encodeMeshoptVertices(const QByteArray& bytes, std::size_t stride)
{
    meshopt_encodeVertexVersion(0);
    return encodeMeshopt([&](unsigned char* output, std::size_t size) {
        return meshopt_encodeVertexBuffer(output, size, bytes.constData(), bytes.size() / stride, stride);
    });
}

/// A strip of unit squares along x, with 2 * (length + 1) vertices.
QByteArray encodeDracoStrip(int length)
{
    draco::Mesh mesh;
    mesh.set_num_points(2 * (length + 1));
    draco::GeometryAttribute format;
    format.Init(draco::GeometryAttribute::POSITION, nullptr, 3, draco::DT_FLOAT32, false, sizeof(glm::vec3), 0);
    draco::PointAttribute& positions = *mesh.attribute(mesh.AddAttribute(format, true, mesh.num_points()));
    for (unsigned point = 0; point < mesh.num_points(); ++point) {
        const glm::vec3 position(point / 2, point % 2, 0);
        positions.SetAttributeValue(draco::AttributeValueIndex(point), &position);
        if (point >= 2)
            mesh.AddFace({draco::PointIndex(point - 2), draco::PointIndex(point - 1), draco::PointIndex(point)});
    }
    draco::EncoderBuffer output;
    draco::Encoder().EncodeMeshToBuffer(mesh, &output);
    return {output.data(), qsizetype(output.size())};
}

} // namespace

class GltfTest : public QObject {
    Q_OBJECT

private slots:
    void dequantizesPositions()
    {
        GltfBuilder integers;
        integers.addValues<quint16>({0, 0, 0, 20, 0, 0, 0, 30, 0, 0, 0, 50}, 3);
        integers.setPrimitive(R"("attributes": {"POSITION": 2}, "indices": 1)");
        integers.set(
            R"("extensionsRequired": ["KHR_mesh_quantization"], "nodes": [{"mesh": 0, "scale": [0.1, 0.1, 0.1]}])");
        QVERIFY(isTetrahedron(*integers.importMesh()));

        // The stride pads each element but the last, and -128 is clamped to -1.
        GltfBuilder normalized;
        normalized.addView(toBytes<qint8>({-128, 0, 0, 9, 127, 0, 0, 9, 0, 127, 0, 9, 0, 0, 127}),
                           R"("byteStride": 4)");
        normalized.addAccessor(
            R"("bufferView": 2, "componentType": 5120, "normalized": true, "count": 4, "type": "VEC3")");
        normalized.setPrimitive(R"("attributes": {"POSITION": 2}, "indices": 1)");
        QVERIFY(hasBounds(*normalized.importMesh(), {-1, 0, 0}, {1, 1, 1}));
    }

    void dequantizesNormalsColorsAndUvs()
    {
        GltfBuilder gltf;
        gltf.addValues<qint16>({0, 0, -32767, 0, 0, -32767, 0, 0, -32767, 0, 0, -32767}, 3, true);
        gltf.addValues<quint8>({255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0}, 3, true);
        gltf.addValues<quint16>({0, 0, 65535, 13107, 0, 0, 0, 0}, 2, true);
        gltf.addValues<quint8>({0, 2, 1}, 1);
        gltf.setPrimitive(R"("attributes": {"POSITION": 0, "NORMAL": 2, "COLOR_0": 3, "TEXCOORD_1": 4}, "indices": 5,
                             "material": 0)");
        gltf.set(R"("materials": [{"alphaMode": "MASK",
                                   "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1}}}],
                    "textures": [{"source": 0}], "images": [{"uri": )" +
                 makeDataUri(encodePng(Qt::red)) + "}]");
        const SharedMesh mesh = gltf.importMesh();
        QCOMPARE(getAttributeAt(*mesh, &Vertices::normals, {2, 0, 0}), glm::vec3(0, 0, -1));
        const glm::ivec4 color = getAttributeAt(*mesh, &Vertices::colors, {2, 0, 0});
        QCOMPARE(color, glm::ivec4(0, 255, 0, 255));
        QCOMPARE_LT(glm::distance(getAttributeAt(*mesh, &Vertices::uvs, {2, 0, 0}), {1, 0.8f}), 1e-6f);
    }

    void appliesSparseValuesToInterleavedAccessor()
    {
        GltfBuilder gltf;
        gltf.addView(toBytes<float>({0, 0, 0, 9, 2, 0, 0, 9, 7, 7, 7, 9, 0, 0, 5}), R"("byteStride": 16)");
        gltf.addView(toBytes<quint8>({2}));
        gltf.addView(toBytes<float>({0, 3, 0}));
        gltf.addAccessor(R"("bufferView": 2, "componentType": 5126, "count": 4, "type": "VEC3", "sparse": {"count": 1,
                            "indices": {"bufferView": 3, "componentType": 5121}, "values": {"bufferView": 4}})");
        QVERIFY(isTetrahedron(*gltf.setPrimitive(R"("attributes": {"POSITION": 2}, "indices": 1)").importMesh()));
    }

    void decodesMeshopt_data()
    {
        QTest::addColumn<QString>("extension");
        QTest::addColumn<QByteArray>("indexMode");
        QTest::newRow("triangles") << "EXT_meshopt_compression" << QByteArray("TRIANGLES");
        QTest::newRow("index sequence") << "KHR_meshopt_compression" << QByteArray("INDICES");
    }

    void decodesMeshopt()
    {
        QFETCH(QString, extension);
        QFETCH(QByteArray, indexMode);
        GltfBuilder gltf;
        const Indices indices(tetraIndices.begin(), tetraIndices.end());
        const auto encodeIndices = [&](unsigned char* output, std::size_t size) {
            return indexMode == "TRIANGLES" ? meshopt_encodeIndexBuffer(output, size, indices.data(), indices.size())
                                            : meshopt_encodeIndexSequence(output, size, indices.data(), indices.size());
        };
        gltf.addMeshoptView(encodeMeshopt(encodeIndices),
                            R"("count": 12, "byteStride": 2, "mode": )" + quoteJson(indexMode), extension);
        gltf.addAccessor(R"("bufferView": 2, "componentType": 5123, "count": 12, "type": "SCALAR")");
        // With the exponent 1 in its top byte, each value is twice its mantissa.
        std::vector<quint32> exponential(tetraPoints.begin(), tetraPoints.end());
        for (quint32& value : exponential)
            value |= 1 << 24;
        gltf.addMeshoptView(encodeMeshoptVertices(toBytes(exponential), 12),
                            R"("count": 4, "byteStride": 12, "mode": "ATTRIBUTES", "filter": "EXPONENTIAL")",
                            extension);
        gltf.addAccessor(R"("bufferView": 3, "componentType": 5126, "count": 4, "type": "VEC3")");
        // Component 3 is the largest and the others are 0, 0 and 1/sqrt(2): a quarter turn about z.
        gltf.addMeshoptView(encodeMeshoptVertices(toBytes<qint16>({0, 0, 32767, 32767}), 8),
                            R"("count": 1, "byteStride": 8, "mode": "ATTRIBUTES", "filter": "QUATERNION")", extension);
        gltf.addAccessor(R"("bufferView": 4, "componentType": 5122, "normalized": true, "count": 1, "type": "VEC4")");
        gltf.setPrimitive(R"("attributes": {"POSITION": 3}, "indices": 2)");
        gltf.set(
            R"("nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"ROTATION": 4}}}}])");
        QVERIFY(hasBounds(*gltf.importMesh(), {-6, 0, 0}, {0, 4, 10}));
    }

    void decodesOctahedralNormals()
    {
        GltfBuilder gltf;
        gltf.addMeshoptView(encodeMeshoptVertices(toBytes<qint8>({0, 0, 127, 0}).repeated(4), 4),
                            R"("count": 4, "byteStride": 4, "mode": "ATTRIBUTES", "filter": "OCTAHEDRAL")");
        gltf.addAccessor(R"("bufferView": 2, "componentType": 5120, "normalized": true, "count": 4, "type": "VEC3")");
        gltf.addValues<quint8>({0, 2, 1}, 1);
        gltf.setPrimitive(R"("attributes": {"POSITION": 0, "NORMAL": 2}, "indices": 3)");
        QCOMPARE(getAttributeAt(*gltf.importMesh(), &Vertices::normals, {2, 0, 0}), glm::vec3(0, 0, 1));
    }

    void usesFallbackBufferForUnknownMeshoptFilter()
    {
        GltfBuilder gltf;
        gltf.addMeshoptView("data", R"("count": 4, "byteStride": 12, "mode": "ATTRIBUTES", "filter": "FUTURE")",
                            "KHR_meshopt_compression");
        gltf.addAccessor(R"("bufferView": 2, "componentType": 5126, "count": 4, "type": "VEC3")");
        gltf.setPrimitive(R"("attributes": {"POSITION": 2}, "indices": 1)");
        VERIFY_CONTAINS(gltf.getImportError(), "KHR_meshopt_compression");
        gltf.set(R"("buffers": [{}, {"extensions": {"KHR_meshopt_compression": {"fallback": true}},
                                     "uri": )" +
                 makeDataUri(toBytes(tetraPoints)) + "}]");
        QVERIFY(isTetrahedron(*gltf.importMesh()));
    }

    void decodesDracoWith32BitIndices()
    {
        constexpr int length = 33'000;
        GltfBuilder gltf;
        gltf.addView(encodeDracoStrip(length));
        gltf.addAccessor(R"("componentType": 5126, "count": 66002, "type": "VEC3")");
        gltf.addAccessor(R"("componentType": 5125, "count": 198000, "type": "SCALAR")");
        gltf.setPrimitive(R"("attributes": {"POSITION": 2}, "indices": 3,
            "extensions": {"KHR_draco_mesh_compression": {"bufferView": 2, "attributes": {"POSITION": 0}}})");
        const SharedMesh mesh = gltf.importMesh();
        QCOMPARE(mesh->triangleCount(), 2U * length);
        QCOMPARE(mesh->topology.points.size(), 2U * (length + 1));
        QVERIFY(hasBounds(*mesh, {0, 0, 0}, {length, 1, 0}));
    }

    void expandsInstancesBeforeNodeTransform()
    {
        GltfBuilder gltf;
        gltf.addValues<float>({0, 0, 0, 10, 0, 0}, 3);
        gltf.addValues<float>({1, 1, 1, -1, 2, 1}, 3);
        gltf.set(R"("nodes": [{"mesh": 0, "scale": [2, 1, 1], "children": [1], "extensions": {
            "EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2, "SCALE": 3}}}},
            {"mesh": 0, "translation": [0, 0, 20]}])");
        const SharedMesh mesh = gltf.importMesh();
        QCOMPARE(mesh->triangleCount(), 12U);
        QCOMPARE(mesh->repairs.flippedTriangles, 0U);
        QVERIFY(hasBounds(*mesh, {0, 0, 0}, {20, 6, 25}));
    }

    void appliesDefaultMorphWeights()
    {
        GltfBuilder gltf;
        gltf.addValues<float>({0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0}, 3);
        gltf.set(R"("meshes": [{"weights": [0.5],
            "primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "targets": [{"POSITION": 2}]}]}])");
        QVERIFY(hasBounds(*gltf.importMesh(), {0, 0, 0}, {4, 3, 5}));
        QVERIFY(hasBounds(*gltf.set(R"("nodes": [{"mesh": 0, "weights": [1]}])").importMesh(), {0, 0, 0}, {6, 3, 5}));
    }

    void posesEachSkinOfSharedMesh()
    {
        GltfBuilder gltf;
        gltf.addValues(std::vector<quint8>(16, 0), 4);
        gltf.addValues<quint8>({255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0}, 4, true);
        gltf.setPrimitive(R"("attributes": {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}, "indices": 1)");
        gltf.set(R"("scenes": [{"nodes": [0, 1, 2, 3]}], "skins": [{"joints": [2]}, {"joints": [3]}],
            "nodes": [{"mesh": 0, "skin": 0}, {"mesh": 0, "skin": 1},
                      {"name": "hip", "translation": [10, 0, 0]}, {"name": "hip", "translation": [20, 0, 0]}])");
        QVERIFY(hasBounds(*gltf.importMesh(), {10, 0, 0}, {22, 3, 5}));
    }

    void showsOnlyTheTetrahedron_data()
    {
        QTest::addColumn<QByteArray>("members");
        const auto addRow = [](const char* name, QByteArray members) {
            QTest::newRow(name) << members.replace("@other", R"("mesh": 0, "translation": [9, 0, 0])");
        };
        addRow("default scene",
               R"("scene": 1, "scenes": [{"nodes": [1]}, {"nodes": [0]}], "nodes": [{"mesh": 0}, {@other}])");
        addRow("no scenes or nodes", R"("scenes": [], "nodes": [])");
        addRow("KHR_node_visibility", R"("nodes": [{"mesh": 0, "children": [1]},
            {"children": [2], "extensions": {"KHR_node_visibility": {"visible": false}}}, {@other}])");
        addRow("everything hidden",
               R"("nodes": [{"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": false}}}])");
        addRow("MSFT_lod", R"("scenes": [{"nodes": [0, 1]}],
            "nodes": [{"mesh": 0, "extensions": {"MSFT_lod": {"ids": [1]}}}, {@other}])");
        addRow("LOD names", R"("scenes": [{"nodes": [0, 1]}],
            "nodes": [{"name": "rock_LOD2", @other}, {"name": "rock_LOD1", "mesh": 0}])");
        addRow("collision hulls", R"("scenes": [{"nodes": [0, 1, 2]}], "nodes": [{"name": "USP_slide", "mesh": 0},
            {"name": "UBX_USP_slide_01", @other}, {"name": "wall-colonly", @other}])");
        addRow("primitives that draw nothing", R"("meshes": [{"primitives": [
            {"attributes": {"POSITION": 0}, "indices": 1}, {"attributes": {}}, {"attributes": {"NORMAL": 0}}]}])");
    }

    void showsOnlyTheTetrahedron()
    {
        QFETCH(QByteArray, members);
        QVERIFY(isTetrahedron(*GltfBuilder().set(members).importMesh()));
    }

    void selectsWebpImage()
    {
        QImage image(4, 4, QImage::Format_RGB32);
        image.fill(Qt::blue);
        QBuffer webp;
        QVERIFY(image.save(&webp, "webp", 100));
        GltfBuilder gltf;
        gltf.addView(webp.data());
        gltf.addValues(std::vector<float>(8, 0), 2);
        gltf.setPrimitive(R"("attributes": {"POSITION": 0, "TEXCOORD_0": 2}, "indices": 1, "material": 0)");
        gltf.set(R"("extensionsRequired": ["EXT_texture_webp"], "images": [{"bufferView": 2, "mimeType": "image/webp"}],
            "textures": [{"extensions": {"EXT_texture_webp": {"source": 0}}}],
            "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])");
        const SharedMesh mesh = gltf.importMesh();
        QCOMPARE(mesh->notes.loadedTextures, 1);
        QCOMPARE(getFirstMaterial(*mesh).texture.image->pixelColor(0, 0), QColor(Qt::blue));
    }

    void reportsErrorCause()
    {
        const auto getError = [](const QByteArray& accessor, const QByteArray& members) {
            GltfBuilder gltf;
            gltf.addAccessor(R"("componentType": 5126, "type": "VEC3", )" + accessor);
            return gltf.set(members).getImportError();
        };
        const QByteArray instances =
            R"("nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 2}}}}])";
        const QByteArray positions = R"("meshes": [{"primitives": [{"attributes": {"POSITION": 2}, "indices": 1}]}])";
        VERIFY_CONTAINS(getError(R"("count": 2500001)", instances), "limit of 10,000,000 triangles");
        VERIFY_CONTAINS(getError(R"("count": 4000000000)", positions), "limit of 2 GiB");
        VERIFY_CONTAINS(getError(R"("count": 5, "bufferView": 0)", positions), "exceeds buffer view 0");
        VERIFY_CONTAINS(getError(R"("count": 4, "bufferView": 7)", positions), "buffer view 7 does not exist");
        VERIFY_CONTAINS(GltfBuilder().set(R"("nodes": [{"children": [0]}])").getImportError(), "its own ancestor");
        VERIFY_CONTAINS(GltfBuilder().set(R"("asset": {"version": "3.0"})").getImportError(), "glTF version 3.0");
    }

    void convertsCameraToMeshSpace()
    {
        GltfBuilder gltf;
        gltf.set(R"("cameras": [{"type": "perspective", "perspective": {"yfov": 0.5235988, "aspectRatio": 2}}],
            "nodes": [{"mesh": 0, "translation": [1000, 0, 0], "children": [1, 2]},
                      {"camera": 0, "translation": [0, 0, -50]}, {"camera": 0, "translation": [1, 1, 20]}])");
        // The first camera looks away from the model.
        SharedMesh mesh = gltf.importMesh();
        Camera camera = mesh->setup.camera.value();
        QCOMPARE(glm::dvec3(camera.position) + mesh->origin, glm::dvec3(1001, 1, 20));
        QCOMPARE(glm::normalize(camera.target - camera.position), glm::vec3(0, 0, -1));
        QCOMPARE(camera.fov, 30.f);

        mesh =
            gltf.set(R"("cameras": [{"type": "orthographic", "orthographic": {"xmag": 9, "ymag": 4}}])").importMesh();
        camera = mesh->setup.camera.value();
        QCOMPARE_LT(camera.fov, 10.f);
        QCOMPARE(glm::dvec3(camera.target) + mesh->origin, glm::dvec3(1001, 1, 2.5));
        QCOMPARE(glm::distance(camera.position, camera.target) * std::tan(glm::radians(camera.fov) / 2), 4.f);
    }

    void ordersLightsByIlluminanceAtModel()
    {
        QByteArray nodes = R"("nodes": [{"mesh": 0, "children": [1, 2, 3, 4, 5, 6, 7]})";
        for (const auto& [light, z] : {std::pair(0, 2000), {1, 0}, {0, 1000}, {2, 1000}, {2, -20}, {3, 10}, {0, 3000}})
            nodes += QString(R"(, {"translation": [1, 1.5, %1], "extensions": {"KHR_lights_punctual": {"light": %2}}})")
                         .arg(z + 2.5)
                         .arg(light)
                         .toUtf8();
        const SharedMesh mesh = GltfBuilder()
                                    .set(nodes + R"(], "extensions": {"KHR_lights_punctual": {"lights": [
            {"type": "point", "intensity": 8e6}, {"type": "directional", "color": [1, 0, 0], "intensity": 4},
            {"type": "spot", "intensity": 1e6, "spot": {"outerConeAngle": 0.2617994}},
            {"type": "point", "intensity": 0}]}})")
                                    .importMesh();
        const std::vector<Light>& lights = mesh->setup.lights;
        QCOMPARE(lights.size(), maxLights);
        QCOMPARE(lights[0].position, glm::vec3(1, 1.5f, 1002.5f));
        QCOMPARE(lights[0].color, glm::vec3(1));
        QCOMPARE(lights[1].type, Light::Type::Directional);
        QCOMPARE(lights[1].direction, glm::vec3(0, 0, -1));
        QCOMPARE_LT(glm::distance(lights[1].color, {0.5f, 0, 0}), 1e-3f);
        QCOMPARE_LT(glm::distance(lights[2].color, glm::vec3(0.25f)), 1e-3f);
        QCOMPARE(lights[3].target, glm::vec3(1, 1.5f, 2.5f));
        QCOMPARE(lights[3].fov, 30.f);
    }
};

IMPORT_TEST_MAIN(GltfTest)
#include "GltfTest.moc"
