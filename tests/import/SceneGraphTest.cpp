#include "tests/import/Fixtures.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace shadowlab;

namespace {

/// The tetrahedron's buffer: every vertex is bound to joint 0, whose inverse bind matrix translates y by -1.
QByteArray makeGltfBuffer()
{
    return toBytes(tetraPoints) + toBytes(tetraIndices) + QByteArray(16, '\0') +
           toBytes<float>({1, 0, 0, 0}).repeated(4) + toBytes<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1});
}

/// Returns a glTF file with one tetrahedron instance. `overrides` replaces its top-level keys.
QByteArray makeGltf(const QByteArray& overrides)
{
    QJsonObject gltf = QJsonDocument::fromJson(R"({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
        "materials": [{}],
        "bufferViews": [{"buffer": 0, "byteLength": 216}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 48, "componentType": 5123, "count": 12, "type": "SCALAR"},
                      {"bufferView": 0, "byteOffset": 72, "componentType": 5121, "count": 4, "type": "VEC4"},
                      {"bufferView": 0, "byteOffset": 88, "componentType": 5126, "count": 4, "type": "VEC4"},
                      {"bufferView": 0, "byteOffset": 152, "componentType": 5126, "count": 1, "type": "MAT4"},
                      {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC2"}]})")
                           .object();
    const QString uri = "data:application/octet-stream;base64," + makeGltfBuffer().toBase64();
    gltf["buffers"] = QJsonArray{QJsonObject{{"byteLength", 216}, {"uri", uri}}};
    QJsonParseError error{};
    const QJsonObject overrideObject = QJsonDocument::fromJson('{' + overrides + '}', &error).object();
    if (error.error != QJsonParseError::NoError)
        qFatal("Invalid JSON in overrides: %s", overrides.constData());
    for (const QString& key : overrideObject.keys())
        gltf[key] = overrideObject[key];
    return QJsonDocument(gltf).toJson();
}

QByteArray makeFbxWithAxes(int up, int front, int frontSign)
{
    return QString(R"(; FBX 7.4.0 project file
FBXHeaderExtension:  {
    FBXVersion: 7400
}
GlobalSettings:  {
    Properties70:  {
        P: "UpAxis", "int", "Integer", "",%1
        P: "FrontAxis", "int", "Integer", "",%2
        P: "FrontAxisSign", "int", "Integer", "",%3
    }
}
Objects:  {
    Geometry: 10, "Geometry::", "Mesh" {
        Vertices: *12 {
            a: 0,0,0,2,0,0,0,3,0,0,0,5
        }
        PolygonVertexIndex: *12 {
            a: 0,2,-2,0,1,-4,0,3,-3,1,2,-4
        }
    }
    Model: 20, "Model::tetra", "Mesh" {
        Version: 232
    }
}
Connections:  {
    C: "OO",20,0
    C: "OO",10,20
}
)")
        .arg(up)
        .arg(front)
        .arg(frontSign)
        .toUtf8();
}

const char* const colladaInCentimetresZUp = R"(<?xml version="1.0"?>
<COLLADA version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh>
<source id="s"><float_array id="a" count="9">2 0 0 0 3 0 0 0 5</float_array><technique_common>
<accessor source="#a" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
<param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
<triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="w"><node><instance_geometry url="#g"/></node></visual_scene>
</library_visual_scenes><scene><instance_visual_scene url="#w"/></scene></COLLADA>)";

} // namespace

class SceneGraphTest : public QObject {
    Q_OBJECT

private slots:
    void appliesNodeTransformsToInstances()
    {
        const SharedMesh mesh = TestDirectory().importFile("a.gltf", makeGltf(R"("nodes": [
            {"scale": [2, 2, 2], "children": [1, 2]}, {"mesh": 0}, {"mesh": 0, "translation": [10, 0, 0]}])"));
        QCOMPARE(mesh->triangleCount(), 8U);
        QVERIFY(hasBounds(*mesh, {0, 0, 0}, {24, 6, 10}));
    }

    void preservesWindingOfMirroredNode()
    {
        const SharedMesh mesh =
            TestDirectory().importFile("a.gltf", makeGltf(R"("nodes": [{"mesh": 0, "scale": [-1, 1, 1]}])"));
        QVERIFY(hasBounds(*mesh, {-2, 0, 0}, {0, 3, 5}));
        QCOMPARE(mesh->repairs.flippedTriangles, 0U);
    }

    void preservesPrecisionUnderLargeTranslation()
    {
        const SharedMesh mesh = TestDirectory().importFile(
            "a.gltf", makeGltf(R"("nodes": [{"mesh": 0, "scale": [0.01, 0.01, 0.01], "translation": [4e6, 0, 0]}])"));
        QVERIFY(hasBounds(*mesh, {4e6, 0, 0}, {4e6 + 0.02, 0.03, 0.05}));
        QCOMPARE(joinWarnings(*mesh), "");
    }

    void skinnedMeshUsesJointTransforms()
    {
        const SharedMesh mesh = TestDirectory().importFile("a.gltf", makeGltf(R"("scenes": [{"nodes": [0, 1]}],
            "nodes": [{"mesh": 0, "skin": 0, "scale": [100, 100, 100]}, {"name": "hip", "translation": [7, 1, 0]}],
            "skins": [{"joints": [1], "inverseBindMatrices": 4}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}, "indices": 1}]}])"));
        QVERIFY(hasBounds(*mesh, {7, 0, 0}, {9, 3, 5}));
    }

    void convertsUpAxisToY()
    {
        const TestDirectory directory;
        QVERIFY(isTetrahedron(*directory.importFile("y.fbx", makeFbxWithAxes(1, 2, 1))));
        QVERIFY(hasBounds(*directory.importFile("z.fbx", makeFbxWithAxes(2, 1, -1)), {0, 0, -3}, {2, 5, 0}));
        QVERIFY(hasBounds(*directory.importFile("z.dae", colladaInCentimetresZUp), {0, 0, -0.03}, {0.02, 0.05, 0}));
    }

    void convertsLinearColorsToSrgb()
    {
        const SharedMesh mesh = TestDirectory().importFile(
            "a.gltf", makeGltf(R"("materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.214, 0, 1, 1]}}])"));
        QCOMPARE_LT(glm::distance(getFirstMaterial(*mesh).color, {0.5f, 0, 1}), 0.005f);
    }

    void appliesKhrTextureTransform()
    {
        const TestDirectory directory;
        directory.writeFile("a.png", encodePng(Qt::red));
        const SharedMesh mesh = directory.importFile("a.gltf", makeGltf(R"(
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 5}, "indices": 1, "material": 0}]}],
            "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions": {
                "KHR_texture_transform": {"offset": [0.25, 0.5], "rotation": 1.5707963, "scale": [2, 3]}}}}}],
            "extensionsUsed": ["KHR_texture_transform"], "textures": [{"source": 0}], "images": [{"uri": "a.png"}])"));
        // The second vertex's UV is (0, 2): scaled to (0, 6), rotated to (6, 0), offset to (6.25, 0.5), then v-flipped.
        const Vertices& vertices = mesh->vertices->get();
        const auto second = std::ranges::find(vertices.positions, glm::vec3(2, 0, 0)) - vertices.positions.begin();
        QCOMPARE_LT(glm::distance(vertices.uvs.at(second), {6.25f, 0.5f}), 1e-4f);
    }

    void resolvesBuffersRelativeToModel()
    {
        const TestDirectory directory;
        const auto makeGltfWithBuffer = [](const QByteArray& uri) {
            return makeGltf(R"("buffers": [{"byteLength": 216, "uri": "@uri"}])").replace("@uri", uri);
        };
        directory.writeFile("My Data.BIN", makeGltfBuffer());
        QVERIFY(isTetrahedron(*directory.importFile("a.gltf", "\xEF\xBB\xBF" + makeGltfWithBuffer("my%20data.bin"))));
        directory.writeFile("../../far.bin", makeGltfBuffer());
        VERIFY_CONTAINS(directory.getImportError("a.gltf", makeGltfWithBuffer("../../far.bin")),
                        "\"far.bin\" was not found");
        directory.writeFile("other/scene.bin", makeGltfBuffer());
        VERIFY_CONTAINS(directory.getImportError("a.gltf", makeGltfWithBuffer("scene.bin")),
                        "\"scene.bin\" was not found");
        directory.writeFile("short.bin", makeGltfBuffer().left(100));
        VERIFY_CONTAINS(directory.getImportError("a.gltf", makeGltfWithBuffer("short.bin")),
                        "short.bin contains 100 of 216 declared bytes");
    }

    void rejectsUnsupportedGltfExtensions()
    {
        const TestDirectory directory;
        VERIFY_CONTAINS(directory.getImportError("a.gltf", makeGltf(R"("extensionsRequired": ["ACME_bend"])")),
                        "ACME_bend");
        QVERIFY(isTetrahedron(*directory.importFile("a.gltf", makeGltf(R"("extensionsUsed": ["ACME_sparkle"])"))));
    }

    void triangleLimitIncludesInstances()
    {
        VERIFY_CONTAINS(TestDirectory().getImportError("a.gltf", makeGltf(R"("accessors": [{}, {"count": 18000000}],
                                                                 "nodes": [{"mesh": 0, "children": [1]}, {"mesh": 0}])")),
                        "limit of 10,000,000 triangles");
    }

    void rejectsExcessiveNodeDepth()
    {
        QByteArray nodes;
        for (int child = 1; child <= 1100; ++child)
            nodes += R"({"children": [)" + QByteArray::number(child) + "]},";
        VERIFY_CONTAINS(TestDirectory().getImportError("a.gltf", makeGltf(R"("nodes": [)" + nodes + R"({"mesh": 0}])")),
                        "nested deeper than the limit of 1000");
    }
};

IMPORT_TEST_MAIN(SceneGraphTest)
#include "SceneGraphTest.moc"
