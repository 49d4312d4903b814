#include "renderer/import/assimp/AssimpMaterialReader.h"

#include "renderer/import/images/Images.h"

#include <assimp/scene.h>

namespace shadowlab {
namespace {

QImage decodeEmbeddedTexture(const aiTexture& texture)
{
    const auto* bytes = reinterpret_cast<const char*>(texture.pcData);
    if (texture.mHeight == 0) // Compressed: mWidth is the size in bytes.
        return decodeImage(QByteArray::fromRawData(bytes, texture.mWidth), QString(texture.achFormatHint).toLower());
    return QImage(reinterpret_cast<const uchar*>(bytes), int(texture.mWidth), int(texture.mHeight),
                  QImage::Format_ARGB32)
        .convertToFormat(QImage::Format_RGBA8888);
}

Wrap convertAssimpWrap(int mode)
{
    if (mode == aiTextureMapMode_Mirror)
        return Wrap::Mirror;
    return mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal ? Wrap::Edge : Wrap::Repeat;
}

} // namespace

AssimpMaterialReader::AssimpMaterialReader(const aiScene& scene, const aiMaterial& material, const MaterialHints& hints)
    : m_scene(scene), m_material(material), m_isCollada(hints.format == "dae" || hints.format == "zae"),
      m_isFbx(hints.format == "fbx"), m_hints(hints.entries.value(getName()))
{
}

template <class T>
T AssimpMaterialReader::getProperty(T fallback, const char* key, unsigned type, unsigned index) const
{
    m_material.Get(key, type, index, fallback);
    return fallback;
}

QByteArray AssimpMaterialReader::getName() const
{
    return getProperty(aiString(), AI_MATKEY_NAME).C_Str();
}

std::optional<glm::vec3> AssimpMaterialReader::findColor(const char* key, unsigned type, unsigned index) const
{
    aiColor3D color;
    if (m_material.Get(key, type, index, color) != AI_SUCCESS)
        return {};
    return clampColor({color.r, color.g, color.b});
}

std::optional<TextureSource> AssimpMaterialReader::findImage(aiTextureType type) const
{
    const QByteArray reference = getProperty(aiString(), AI_MATKEY_TEXTURE(type, 0)).C_Str();
    // Assimp generates the placeholder for formats that have texture coordinates but no texture name.
    if (reference.isEmpty() || reference.startsWith("$texture_dummy"))
        return {};
    const auto [embedded, index] = m_scene.GetEmbeddedTextureAndIndex(reference.constData());
    if (!embedded)
        return TextureSource{reference};
    // The last component appears in warnings.
    const QString key = QString("embedded image %1").arg(index + 1),
                  name = extractFileName(embedded->mFilename.C_Str());
    return TextureSource{name.isEmpty() ? key : key + '/' + name,
                         [texture = embedded] { return decodeEmbeddedTexture(*texture); }};
}

/// Replaces aiProcess_TransformUVCoords, which assumes that every texture repeats, and scales about the image centre
/// in every format.
glm::mat3 AssimpMaterialReader::computeUvTransform(aiTextureType type) const
{
    const aiUVTransform stored = getProperty(aiUVTransform(), AI_MATKEY_UVTRANSFORM(type, 0));
    const glm::vec2 offset(stored.mTranslation.x, stored.mTranslation.y), scale(stored.mScaling.x, stored.mScaling.y);
    if (m_isFbx || m_isCollada) // Assimp passes on the angle in degrees.
        return makeUvTransform(offset, glm::radians(stored.mRotation), scale);
    return makeUvTransform(glm::vec2(0.5f), 0, scale) * makeUvTransform({0, 0}, stored.mRotation, {1, 1}) *
           makeUvTransform(offset - 0.5f, 0, {1, 1});
}

std::optional<TextureMap> AssimpMaterialReader::findMap(std::initializer_list<aiTextureType> types,
                                                        const char* colladaElement) const
{
    for (const aiTextureType type : types) {
        const std::optional<TextureSource> source = findImage(type);
        if (!source)
            continue;
        const QByteArray reference = getProperty(aiString(), AI_MATKEY_TEXTURE(type, 0)).C_Str();
        MaterialTexture sampler = m_hints.samplers.value(m_isFbx ? reference : QByteArray(colladaElement));
        if (sampler.wrapS == Wrap::Repeat)
            sampler.wrapS = convertAssimpWrap(getProperty(0, AI_MATKEY_MAPPINGMODE_U(type, 0)));
        if (sampler.wrapT == Wrap::Repeat)
            sampler.wrapT = convertAssimpWrap(getProperty(0, AI_MATKEY_MAPPINGMODE_V(type, 0)));
        return TextureMap{
            *source, sampler, {unsigned(getProperty(0, AI_MATKEY_UVWSRC(type, 0))), computeUvTransform(type)}};
    }
    return {};
}

void AssimpMaterialReader::describeReflectance(MaterialDescription& description) const
{
    Material& material = description.material;
    const glm::vec3 diffuse =
        findColor(AI_MATKEY_BASE_COLOR).value_or(findColor(AI_MATKEY_COLOR_DIFFUSE).value_or(material.color));
    // Assimp's default material is grey, unless it holds the object colour of an STL file.
    if (!description.isPlaceholder || diffuse != glm::vec3(diffuse.r))
        material.color = diffuse;
    setSpecular(material, findColor(AI_MATKEY_COLOR_SPECULAR).value_or(glm::vec3(material.specular)),
                getProperty(0.f, AI_MATKEY_SHININESS));
    if (const float metalness = getProperty(-1.f, AI_MATKEY_METALLIC_FACTOR); metalness >= 0)
        setMetallicRoughness(material, metalness, getProperty(0.5f, AI_MATKEY_ROUGHNESS_FACTOR));
}

void AssimpMaterialReader::describeOpacity(MaterialDescription& description) const
{
    float& opacity = description.material.opacity;
    opacity = sanitizeOpacity(getProperty(1.f, AI_MATKEY_OPACITY));
    description.statesOpacity = m_hints.statesOpacity;
    description.opacityMap = findMap({aiTextureType_OPACITY}, "transparent");
    if (!description.opacityMap)
        return;
    if (m_isFbx) // A texture replaces the property that it is connected to.
        opacity = 1;
    if (m_hints.transparencyMode.endsWith("_ZERO")) {
        // Maya writes RGB_ZERO also when it takes the transparency from the alpha of the colour map.
        const bool isRgb = m_hints.transparencyMode == "RGB_ZERO";
        const bool isColorMap =
            description.colorMap && description.colorMap->source.reference == description.opacityMap->source.reference;
        // Assimp evaluates the opacity for a white, opaque texel.
        using enum OpacityFunction::Channel;
        if (!isRgb || !isColorMap)
            description.opacityFunction = {isRgb ? Luminance : Alpha, 1, opacity};
        opacity = 1;
    }
}

MaterialDescription AssimpMaterialReader::describeMaterial() const
{
    const QByteArray name = getName();
    MaterialDescription description{.name = name.isEmpty() ? "(unnamed)" : name,
                                    .isPlaceholder = name == AI_DEFAULT_MATERIAL_NAME};
    Material& material = description.material;
    describeReflectance(description);
    material.emission = findColor(AI_MATKEY_COLOR_EMISSIVE).value_or(glm::vec3(0));
    description.colorMap = findMap({aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR}, "diffuse");
    description.emissionMap = findMap({aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR}, "emission");
    description.normalMap = findMap({aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT}, "bump");
    // Assimp also reports Collada's <bump> as a normal map.
    description.mayHaveHeightMap = !m_isFbx || !findImage(aiTextureType_NORMALS);

    // Collada's <constant> shows its emission. Other importers also report NoShading for an unknown shading model.
    if (m_isCollada && getProperty(0, AI_MATKEY_SHADING_MODEL) == aiShadingMode_NoShading) {
        if (description.emissionMap)
            description.colorMap = std::exchange(description.emissionMap, std::nullopt);
        material.isUnlit = description.colorMap || material.emission != glm::vec3(0);
        if (material.isUnlit)
            material.color = std::exchange(material.emission, glm::vec3(0));
    }
    describeOpacity(description);
    return description;
}

} // namespace shadowlab
