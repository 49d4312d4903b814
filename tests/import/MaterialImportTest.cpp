#include "renderer/import/materials/MaterialBuilder.h"
#include "tests/import/Fixtures.h"

using namespace shadowlab;

namespace {

const QColor flatNormal(128, 128, 255);

/// Holds the images that the tests reference.
class ImageDirectory : public TestDirectory {
public:
    ImageDirectory()
    {
        writeFile("leaf.png", encodePng(makeTwoPixelImage(Qt::green, Qt::transparent)));
        writeFile("mask.png", encodePng(makeTwoPixelImage(Qt::black, Qt::white)));
        writeFile("normal.png", encodePng(flatNormal));
        writeFile("red.png", encodePng(Qt::red));
    }
};

/// One triangle for each element of `primitives`, with two texture coordinate sets and RGBA vertex colours. The
/// textures are leaf (0), mask (1), normal (2), and red with a sampler (3).
QByteArray makeGltfWithMaterials(const QByteArray& materials, const QByteArrayList& primitives = {R"("material": 0)"})
{
    const QByteArray buffer = toBytes<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}) + toBytes<float>({0, 0, 1, 0, 0, 1}) +
                              toBytes<float>({2, 2, 3, 2, 2, 3}) + toBytes<float>({0, 0, 0, 0.2f}).repeated(3);
    QByteArrayList objects;
    for (const QByteArray& primitive : primitives)
        objects << R"({"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2, "COLOR_0": 3}, )" + primitive +
                       '}';
    return QByteArray(R"({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "extensionsUsed": ["KHR_texture_transform", "KHR_materials_transmission", "KHR_materials_pbrSpecularGlossiness"],
        "meshes": [{"primitives": [@primitives]}], "materials": [@materials],
        "images": [{"uri": "leaf.png"}, {"uri": "mask.png"}, {"uri": "normal.png"}, {"uri": "red.png"}],
        "textures": [{"source": 0}, {"source": 1}, {"source": 2}, {"source": 3, "sampler": 0}],
        "samplers": [{"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}],
        "buffers": [{"byteLength": 132, "uri": "data:application/octet-stream;base64,@buffer"}],
        "bufferViews": [{"buffer": 0, "byteLength": 132}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"},
                      {"bufferView": 0, "byteOffset": 60, "componentType": 5126, "count": 3, "type": "VEC2"},
                      {"bufferView": 0, "byteOffset": 84, "componentType": 5126, "count": 3, "type": "VEC4"}]})")
        .replace("@primitives", objects.join(','))
        .replace("@materials", materials)
        .replace("@buffer", buffer.toBase64());
}

MeshData readGltf(const QByteArray& material)
{
    return ImageDirectory().readMeshData("a.gltf", makeGltfWithMaterials('{' + material + '}'));
}

/// `shader` may use the samplers "leaf", "mask" and "normal". The first of them clamps s and mirrors t.
Material readColladaMaterial(const QByteArray& shader)
{
    QByteArray images, parameters;
    for (const QByteArray name : {"leaf", "mask", "normal"}) {
        images += QByteArray("<image id='@-image'><init_from>@.png</init_from></image>").replace('@', name);
        parameters += QByteArray("<newparam sid='@-surface'><surface type='2D'><init_from>@-image</init_from></surface>"
                                 "</newparam><newparam sid='@'><sampler2D><source>@-surface</source>")
                          .replace('@', name);
        if (name == "leaf")
            parameters += "<wrap_s>CLAMP</wrap_s><wrap_t>MIRROR</wrap_t><magfilter>NEAREST</magfilter>";
        parameters += "</sampler2D></newparam>";
    }
    const QByteArray text = "<COLLADA version='1.4.1'><library_images>" + images +
                            "</library_images><library_effects><effect id='e'><profile_COMMON>" + parameters +
                            "<technique sid='t'>" + shader + R"(</technique></profile_COMMON></effect></library_effects>
        <library_materials><material id='m' name='paint'><instance_effect url='#e'/></material></library_materials>
        <library_geometries><geometry id='g'><mesh>
          <source id='p'><float_array id='a' count='9'>0 0 0 1 0 0 0 1 0</float_array><technique_common>
            <accessor source='#a' count='3' stride='3'><param name='X' type='float'/><param name='Y' type='float'/>
            <param name='Z' type='float'/></accessor></technique_common></source>
          <vertices id='v'><input semantic='POSITION' source='#p'/></vertices>
          <triangles material='m' count='1'><input semantic='VERTEX' source='#v' offset='0'/>
            <input semantic='TEXCOORD' source='#p' offset='0' set='0'/><p>0 1 2</p></triangles>
        </mesh></geometry></library_geometries>
        <library_visual_scenes><visual_scene id='s'><node><instance_geometry url='#g'><bind_material><technique_common>
          <instance_material symbol='m' target='#m'/></technique_common></bind_material></instance_geometry></node>
        </visual_scene></library_visual_scenes><scene><instance_visual_scene url='#s'/></scene></COLLADA>)";
    return ImageDirectory().readMeshData("a.dae", text).materials.at(0);
}

/// The image `fileName` is connected to the material's property `slot`, is tiled twice, and clamps u.
MeshData readFbx(const QString& materialProperties, const QString& slot, const QString& fileName)
{
    const QString text = R"(; FBX 7.4.0 project file
FBXHeaderExtension:  {
    FBXVersion: 7400
}
Objects:  {
    Geometry: 10, "Geometry::", "Mesh" {
        Vertices: *9 { a: 0,0,0,1,0,0,0,1,0 }
        PolygonVertexIndex: *3 { a: 0,1,-3 }
        LayerElementUV: 0 {
            MappingInformationType: "ByPolygonVertex"
            ReferenceInformationType: "Direct"
            UV: *6 { a: 0,0,1,0,0,1 }
        }
        LayerElementMaterial: 0 {
            MappingInformationType: "AllSame"
            ReferenceInformationType: "IndexToDirect"
            Materials: *1 { a: 0 }
        }
        Layer: 0 {
            LayerElement:  {
                Type: "LayerElementUV"
                TypedIndex: 0
            }
            LayerElement:  {
                Type: "LayerElementMaterial"
                TypedIndex: 0
            }
        }
    }
    Model: 20, "Model::card", "Mesh" {
        Version: 232
    }
    Material: 30, "Material::paint", "" {
        Properties70:  {
            %1
        }
    }
    Texture: 40, "Texture::map", "" {
        Properties70:  {
            P: "WrapModeU", "enum", "", "",1
            P: "Scaling", "Vector", "", "A",2,2,1
        }
        RelativeFilename: "%3"
    }
}
Connections:  {
    C: "OO",20,0
    C: "OO",10,20
    C: "OO",30,20
    C: "OP",40,30, "%2"
}
)";
    return ImageDirectory().readMeshData("a.fbx", text.arg(materialProperties, slot, fileName).toUtf8());
}

bool hasTestSampler(const MaterialTexture& texture)
{
    return texture.wrapS == Wrap::Edge && texture.wrapT == Wrap::Mirror && texture.isNearest;
}

} // namespace

class MaterialImportTest : public QObject {
    Q_OBJECT

private slots:
    void gltfSidednessFollowsEachPrimitivesMaterial()
    {
        const QByteArray gltf =
            makeGltfWithMaterials(R"({"doubleSided": true}, {"extensions": {"KHR_materials_unlit": {}}})",
                                  {R"("material": 1)", R"("material": 0)", R"("mode": 4)"});
        const MeshData data = ImageDirectory().readMeshData("a.gltf", gltf);
        const auto getMaterial = [&](int triangle) { return data.materials.at(data.materialOfTriangle.at(triangle)); };
        QVERIFY(getMaterial(0).isSingleSided && getMaterial(0).isUnlit);
        QVERIFY(!getMaterial(1).isSingleSided && !getMaterial(1).isUnlit);
        QVERIFY(!getMaterial(2).isSingleSided);
    }

    void gltfAlphaFollowsAlphaMode()
    {
        const QByteArray factor = R"("pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.5]})";
        const MeshData opaque = readGltf(factor), blend = readGltf(factor + R"(, "alphaMode": "BLEND")");
        QCOMPARE(opaque.materials[0].alphaMode, AlphaMode::Opaque);
        QCOMPARE(opaque.materials[0].opacity, 1);
        QCOMPARE(opaque.vertices.colors.at(0), glm::u8vec4(0, 0, 0, 255));
        QCOMPARE(blend.materials[0].alphaMode, AlphaMode::Blend);
        QCOMPARE(blend.materials[0].opacity, 0.5f);
        QCOMPARE(blend.vertices.colors.at(0).a, 51);
        QCOMPARE(blend.notes.warnings, {});
        const Material mask = readGltf(factor + R"(, "alphaMode": "MASK", "alphaCutoff": 0.25)").materials[0];
        QCOMPARE(mask.alphaMode, AlphaMode::Mask);
        QCOMPARE(mask.cutoff, 0.25f);
    }

    void gltfTexturesHaveTheirOwnSamplersAndCoordinates()
    {
        const MeshData data = readGltf(R"(
            "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "normalTexture": {"index": 2, "scale": 0.5},
            "emissiveFactor": [1, 0, 0], "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4.595}},
            "emissiveTexture": {"index": 3, "extensions": {"KHR_texture_transform": {"texCoord": 1, "scale": [2, 1]}}})");
        const Material& material = data.materials[0];
        QCOMPARE(material.texture.wrapS, Wrap::Repeat);
        QVERIFY(hasTestSampler(material.emissionTexture));
        QCOMPARE_LT(glm::distance(material.emission, {2, 0, 0}), 0.01f);
        QCOMPARE(material.normalTexture.image->pixelColor(0, 0), flatNormal);
        QCOMPARE(material.normalScale, 0.5f);
        QCOMPARE(data.vertices.uvs.at(1), glm::vec2(1, 1));
        QCOMPARE(data.vertices.emissionUvs.at(1), glm::vec2(6, -1));
        QVERIFY(data.vertices.normalUvs.empty());
    }

    void gltfReflectanceUsesTheTexturesMean()
    {
        const Material metal = readGltf(R"("pbrMetallicRoughness": {"roughnessFactor": 0})").materials[0];
        const Material half =
            readGltf(R"("pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 1}})").materials[0];
        QCOMPARE(metal.metalness, 1);
        QCOMPARE_GT(metal.color.r, 0.99f);
        QCOMPARE_LT(std::abs(half.metalness - 0.5f), 0.01f);
        QVERIFY(half.shininess > 16 && half.shininess < metal.shininess && half.specular < metal.specular);
    }

    void gltfSpecularColorBecomesAMetalsColor()
    {
        const auto read = [](const QByteArray& properties) {
            return readGltf(R"("extensions": {"KHR_materials_pbrSpecularGlossiness": {)" + properties + "}}")
                .materials[0];
        };
        const Material metal = read(R"("diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 1, 0])");
        QCOMPARE_LT(glm::distance(metal.color, {1, 1, 0}), 0.01f);
        QCOMPARE(metal.metalness, 1);
        const Material mapped = read(R"("diffuseTexture": {"index": 1}, "specularGlossinessTexture": {"index": 3})");
        QCOMPARE(mapped.texture.image->pixelColor(0, 0), QColor(Qt::red));
        QCOMPARE(mapped.texture.image->pixelColor(3, 0), QColor(Qt::white));
    }

    void gltfTransmissionIsBlended()
    {
        const auto read = [](const QByteArray& properties) {
            return readGltf(R"("pbrMetallicRoughness": {"metallicFactor": 0, "baseColorTexture": {"index": 0}},
                "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1)" +
                            properties + "}}")
                .materials[0];
        };
        const Material uniform = read(""), mapped = read(R"(, "transmissionTexture": {"index": 1})");
        QCOMPARE(uniform.alphaMode, AlphaMode::Blend);
        QCOMPARE(uniform.opacity, 0.2f);
        QCOMPARE(getTwoAlphas(uniform), std::pair(255, 255));
        QCOMPARE(mapped.opacity, 1);
        QCOMPARE(getTwoAlphas(mapped), std::pair(255, 51));
    }

    void colladaTransparencyFollowsItsMode()
    {
        const auto read = [](const QByteArray& mode, const QByteArray& value, const QByteArray& factor) {
            return readColladaMaterial("<lambert><diffuse><texture texture='leaf'/></diffuse><transparent opaque='" +
                                       mode + "'>" + value + "</transparent><transparency><float>" + factor +
                                       "</float></transparency></lambert>");
        };
        QCOMPARE(read("A_ONE", "<color>0 0 0 0.5</color>", "0.5").opacity, 0.25f);
        QCOMPARE(read("RGB_ZERO", "<color>1 1 1 1</color>", "0.25").opacity, 0.75f);
        QCOMPARE(read("A_ONE", "<color>0 0 0 1</color>", "1").alphaMode, AlphaMode::Opaque);
        QCOMPARE(read("A_ONE", "<color>0 0 0 1</color>", "0").opacity, 1);
        QCOMPARE(read("A_ONE", "<texture texture='leaf'/>", "1").alphaMode, AlphaMode::Mask);
        QCOMPARE(getTwoAlphas(read("RGB_ZERO", "<texture texture='mask'/>", "1")), std::pair(255, 0));
        QCOMPARE(getTwoAlphas(read("RGB_ZERO", "<texture texture='mask'/>", "0.8")), std::pair(255, 51));
        QCOMPARE(getTwoAlphas(read("RGB_ZERO", "<texture texture='leaf'/>", "1")), std::pair(255, 0));
    }

    void colladaConstantIsUnlitAndKeepsItsSampler()
    {
        const Material material =
            readColladaMaterial("<constant><emission><texture texture='leaf'/></emission></constant>");
        QVERIFY(material.isUnlit && hasTestSampler(material.texture) && !material.isSingleSided);
        QCOMPARE(material.color, glm::vec3(1));
    }

    void fbxTexturesAreWrappedAndScaled()
    {
        const MeshData data = readFbx("", "DiffuseColor", "red.png");
        QCOMPARE(data.materials[0].texture.wrapS, Wrap::Edge);
        QCOMPARE(data.materials[0].texture.wrapT, Wrap::Repeat);
        QCOMPARE(data.vertices.uvs.at(1), glm::vec2(2, 0));
        QVERIFY(readFbx("", "NormalMap", "normal.png").materials[0].normalTexture);
        QVERIFY(!readFbx("", "Bump", "mask.png").materials[0].normalTexture);
        QCOMPARE(readFbx("", "EmissiveColor", "red.png").materials[0].emission, glm::vec3(1));
    }

    void fbxAlphaFollowsItsOpacity()
    {
        const QString opacity = R"(P: "Opacity", "double", "Number", "",)";
        QCOMPARE(readFbx("", "DiffuseColor", "leaf.png").materials[0].alphaMode, AlphaMode::Mask);
        QCOMPARE(readFbx(opacity + "1", "DiffuseColor", "leaf.png").materials[0].alphaMode, AlphaMode::Opaque);
        QCOMPARE(getTwoAlphas(readFbx(opacity + "0", "TransparentColor", "mask.png").materials[0]), std::pair(0, 255));
        const Material glass = readFbx(R"(P: "TransparentColor", "Color", "", "A",1,1,1
                                          P: "TransparencyFactor", "Number", "", "A",0.75)",
                                       "DiffuseColor", "red.png")
                                   .materials[0];
        QCOMPARE(glass.alphaMode, AlphaMode::Blend);
        QCOMPARE(glass.opacity, 0.25f);
    }

    void colorMapsComeFirstAtTheMemoryLimit()
    {
        const ImageDirectory directory;
        AssetPathResolver resolver(directory.path("a.obj"));
        TextureLoader loader(resolver, {}, 70); // Reached by red.png, which takes 64 bytes, and leaf.png.
        MaterialBuilder builder(loader);
        builder.addMaterial({.colorMap = TextureMap{{"red.png"}}, .normalMap = TextureMap{{"normal.png"}}}, true);
        builder.addMaterial({.colorMap = TextureMap{{"leaf.png"}}}, true);
        MeshData data;
        builder.finish(data);
        loader.appendTo(data.notes);
        QVERIFY(data.materials[0].texture && data.materials[1].texture && !data.materials[0].normalTexture);
        VERIFY_CONTAINS(data.notes.warnings.join(' '), "Skipped normal.png");
    }
};

IMPORT_TEST_MAIN(MaterialImportTest)
#include "MaterialImportTest.moc"
