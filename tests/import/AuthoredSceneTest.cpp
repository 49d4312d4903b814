#include "tests/import/Fixtures.h"
#include "tests/import/SceneFixtures.h"

using namespace shadowlab;

namespace {

/// Imports the text form and both binary layouts.
std::vector<SharedMesh> importEachEncoding(const FbxBuilder& fbx)
{
    const TestDirectory directory;
    return {directory.importFile("a.fbx", fbx.toText()), directory.importFile("a.fbx", fbx.toBinary(7400)),
            directory.importFile("a.fbx", fbx.toBinary(7500))};
}

bool isNear(glm::vec3 actual, glm::vec3 expected)
{
    return glm::distance(actual, expected) < 1e-4f;
}

glm::vec3 getDirection(const auto& cameraOrSpotLight)
{
    return glm::normalize(cameraOrSpotLight.target - cameraOrSpotLight.position);
}

const FbxBuilder::Properties offsetInX{{"Lcl Translation", 9, 0, 0}};

} // namespace

/// The pose, visibility, cameras and lights of FBX, Collada and 3DS files.
class AuthoredSceneTest : public QObject {
    Q_OBJECT

private slots:
    void skipsHiddenFbxMeshes()
    {
        FbxBuilder fbx;
        const qint64 group =
            fbx.addObject("Model", "group", "Null", 0, {{"Visibility", 0}, {"RotationPivot", 1, 2, 3}});
        fbx.addTetrahedron("part", group, offsetInX);
        fbx.addTetrahedron("part", group, {{"Visibility Inheritance", 0}});
        fbx.connect(fbx.addTetrahedron("layered", 0, offsetInX),
                    fbx.addObject("CollectionExclusive", "layer", "DisplayLayer", 0, {{"Show", 0}}));
        fbx.addTetrahedron("UCX_part", 0, offsetInX);
        for (const SharedMesh& mesh : importEachEncoding(fbx)) {
            QVERIFY(isTetrahedron(*mesh));
            VERIFY_CONTAINS(joinWarnings(*mesh), "layered");
        }
    }

    void keepsFirstFbxLevelOfDetail()
    {
        FbxBuilder fbx;
        const qint64 group = fbx.addObject("Model", "group", "LodGroup", 0);
        fbx.addTetrahedron("near", group, {{"Visibility", 0}});
        fbx.addTetrahedron("far", fbx.addObject("Model", "level", "Null", group), offsetInX);
        fbx.addTetrahedron("rock", 0, {{"Lcl Translation", 0, 10, 0}});
        fbx.addTetrahedron("rock_LOD1", 0, {{"Lcl Translation", 9, 0, 0}, {"PreRotation", 0, 90, 0}});
        for (const SharedMesh& mesh : importEachEncoding(fbx)) {
            QCOMPARE(mesh->triangleCount(), 8U);
            QVERIFY(hasBounds(*mesh, {0, 0, 0}, {2, 13, 5}));
        }
    }

    void skinnedFbxTakesSavedPose()
    {
        FbxBuilder fbx;
        const qint64 joint =
            fbx.addObject("Model", "hip", "LimbNode", 0, {{"Lcl Translation", 50, 0, 0}, {"Lcl Rotation", 0, 0, 90}});
        fbx.addTetrahedron("body", 0, {{"GeometricTranslation", 1, 0, 0}});
        fbx.addSkin(joint);
        for (const SharedMesh& mesh : importEachEncoding(fbx))
            QVERIFY(hasBounds(*mesh, {47, 1, 0}, {50, 3, 5}));
    }

    void appliesFbxScaleInheritance()
    {
        const auto importWithInheritType = [](int type) {
            FbxBuilder fbx;
            fbx.addTetrahedron("child", fbx.addObject("Model", "parent", "Null", 0, {{"Lcl Scaling", 10, 1, 1}}),
                               {{"InheritType", type}, {"Lcl Translation", 1, 0, 0}, {"Lcl Rotation", 0, 0, 90}});
            return TestDirectory().importFile("a.fbx", fbx.toText());
        };
        QVERIFY(hasBounds(*importWithInheritType(0), {7, 0, 0}, {10, 20, 5}));
        QVERIFY(hasBounds(*importWithInheritType(1), {-20, 0, 0}, {10, 2, 5}));
        QVERIFY(hasBounds(*importWithInheritType(2), {7, 0, 0}, {10, 2, 5}));
    }

    void readsFbxCameraAndLights()
    {
        FbxBuilder fbx;
        const qint64 target = fbx.addTetrahedron("tetra", 0);
        const auto addNode = [&](const QString& name, const QString& subclass, const FbxBuilder::Properties& transform,
                                 const FbxBuilder::Properties& properties) {
            const qint64 model = fbx.addObject("Model", name, subclass, 0, transform);
            fbx.addObject("NodeAttribute", "", subclass, model, properties);
            return model;
        };
        addNode("Producer Perspective", "Camera", {{"Lcl Translation", -20, 0, 0}}, {});
        addNode("shot", "Camera", {{"Lcl Translation", 1, 1, 20}, {"PostRotation", 0, -90, 0}},
                {{"ApertureMode", 3}, {"FilmHeight", 1}, {"FocalLength", 12.7}});
        addNode("sun", "Light", {}, {{"LightType", 1}, {"Intensity", 50}});
        addNode("off", "Light", {{"Visibility", 0}}, {});
        fbx.connect(target,
                    addNode("spot", "Light", {{"Lcl Translation", 30, 0, 0}}, {{"LightType", 2}, {"OuterAngle", 20}}),
                    "LookAtProperty");
        for (const SharedMesh& mesh : importEachEncoding(fbx)) {
            const auto& [camera, lights] = mesh->setup;
            QVERIFY(isNear(camera.value().position, {1, 1, 20}) && isNear(getDirection(*camera), {0, 0, -1}));
            QCOMPARE(camera->fov, 90.f);
            QCOMPARE(lights.size(), 2U);
            QVERIFY(isNear(getDirection(lights[0]), {-1, 0, 0}));
            QCOMPARE(lights[0].fov, 20.f);
            QVERIFY(isNear(lights[1].direction, {0, -1, 0}) && isNear(lights[1].color, glm::vec3(0.5f)));
        }
    }

    void namesCauseOfFbxError()
    {
        FbxBuilder fbx;
        fbx.addTetrahedron("tetra", 0);
        const TestDirectory directory;
        for (const QByteArray& bytes : {fbx.toText(6100), fbx.toBinary(6100)})
            VERIFY_CONTAINS(directory.getImportError("a.fbx", bytes), "FBX 6.1, which is too old");
        for (const QByteArray& bytes : {fbx.toText(), fbx.toBinary()})
            VERIFY_CONTAINS(directory.getImportError("a.fbx", bytes.left(bytes.size() / 2)), "is truncated:");
        VERIFY_CONTAINS(directory.getImportError("a.fbx", fbx.toBinary().replace(22, 1, "\1")), "Big-endian");
        QVERIFY(!directory.getImportError("a.fbx", "Objects: {\n}\n").contains("\"\""));
    }

    void skinnedColladaTakesSavedPose()
    {
        const QByteArray controller = R"(<library_controllers><controller id="skin"><skin source="#tetra">
<bind_shape_matrix>1 0 0 1 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>
<source id="j"><Name_array id="ja" count="1">hip</Name_array><technique_common><accessor source="#ja" count="1">
<param name="JOINT" type="name"/></accessor></technique_common></source>
<source id="m"><float_array id="ma" count="16">1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</float_array><technique_common>
<accessor source="#ma" count="1" stride="16"><param name="TRANSFORM" type="float4x4"/></accessor></technique_common></source>
<source id="k"><float_array id="ka" count="1">1</float_array><technique_common><accessor source="#ka" count="1">
<param name="WEIGHT" type="float"/></accessor></technique_common></source>
<joints><input semantic="JOINT" source="#j"/><input semantic="INV_BIND_MATRIX" source="#m"/></joints>
<vertex_weights count="4"><input semantic="JOINT" source="#j" offset="0"/><input semantic="WEIGHT" source="#k" offset="1"/>
<vcount>1 1 1 1</vcount><v>0 0 0 0 0 0 0 0</v></vertex_weights></skin></controller></library_controllers>)";
        const QByteArray nodes = R"(<node id="joint" sid="hip" type="JOINT"><translate>50 0 0</translate>
<rotate>0 0 1 90</rotate></node><node id="body"><instance_controller url="#skin"/></node>)";
        QVERIFY(
            hasBounds(*TestDirectory().importFile("a.dae", makeCollada(controller, nodes)), {47, 1, 0}, {50, 3, 5}));
    }

    void readsColladaCameraAndLights_data()
    {
        QTest::addColumn<QByteArray>("projection");
        QTest::newRow("yfov") << QByteArray("<perspective><yfov>90</yfov></perspective>");
        QTest::newRow("xfov") << QByteArray(
            R"(<perspective><xfov sid="x">126.8699</xfov><aspect_ratio>2</aspect_ratio></perspective>)");
        QTest::newRow("orthographic") << QByteArray("<orthographic><xmag>30</xmag><ymag>20</ymag></orthographic>");
    }

    void readsColladaCameraAndLights()
    {
        QFETCH(QByteArray, projection);
        const QByteArray libraries = R"(<library_cameras><camera id="c"><optics><technique_common>)" + projection + R"(
</technique_common></optics></camera></library_cameras><library_lights>
<light id="fill"><technique_common><ambient><color>1 1 1</color></ambient></technique_common></light>
<light id="key"><technique_common><spot><color>4 2 0</color><falloff_angle>40</falloff_angle></spot></technique_common></light>
</library_lights>)";
        const QByteArray nodes = R"(<node><instance_geometry url="#tetra"/><instance_light url="#fill"/></node>
<node id="rig"><translate>1 1 22.5</translate><instance_camera url="#c"/><instance_light url="#key"/></node>)";
        const auto [camera, lights] = TestDirectory().importFile("a.dae", makeCollada(libraries, nodes))->setup;
        QVERIFY(isNear(camera.value().target, {1, 1, 2.5f}));
        QCOMPARE(glm::distance(camera->position, camera->target) * std::tan(glm::radians(camera->fov) / 2), 20.f);
        QCOMPARE(lights.size(), 1U);
        QVERIFY(isNear(lights[0].position, {1, 1, 22.5f}) && isNear(lights[0].color, {1, 0.5f, 0}));
        QCOMPARE(lights[0].fov, 40.f);
    }

    void reads3dsCameraAndLight()
    {
        const auto makeObject = [](const QByteArray& name, quint16 id, const QByteArray& contents) {
            return make3dsChunk(0x4000, name + '\0' + make3dsChunk(id, contents));
        };
        const QByteArray triangle = make3dsChunk(0x4110, toBytes<quint16>({4}) + toBytes(tetraPoints)) +
                                    make3dsChunk(0x4120, toBytes<quint16>({1, 1, 2, 3, 0}));
        const QByteArray objects =
            makeObject("mesh", 0x4100, triangle) +
            makeObject("camera", 0x4700, toBytes<float>({0, -20, 1, 0, 0, 1, 0, 13.5f})) +
            makeObject("light", 0x4600,
                       toBytes<float>({30, 0, 2}) + make3dsChunk(0x4610, toBytes<float>({0, 0, 2, 25, 35})));
        const auto [camera, lights] =
            TestDirectory().importFile("a.3ds", make3dsChunk(0x4D4D, make3dsChunk(0x3D3D, objects)))->setup;
        QVERIFY(isNear(camera.value().position, {0, 1, 20}) && isNear(getDirection(*camera), {0, 0, -1}));
        QCOMPARE(camera->fov, 90.f);
        QVERIFY(isNear(lights.at(0).position, {30, 2, 0}) && isNear(getDirection(lights[0]), {-1, 0, 0}));
        QCOMPARE(lights[0].fov, 35.f);
    }
};

IMPORT_TEST_MAIN(AuthoredSceneTest)
#include "AuthoredSceneTest.moc"
