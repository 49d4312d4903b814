#include "renderer/import/gltf/GltfMaterials.h"

#include "renderer/import/images/Images.h"
#include "renderer/import/images/TexelOperations.h"

#include <QJsonArray>

#include <glm/gtx/component_wise.hpp>

namespace shadowlab {
namespace {

float readGltfFactor(const QJsonValue& value, float fallback)
{
    return clampToUnitRange(float(value.toDouble(fallback)));
}

glm::vec3 readGltfColor(const QJsonValue& value, float fallback)
{
    return {readGltfFactor(value[0], fallback), readGltfFactor(value[1], fallback), readGltfFactor(value[2], fallback)};
}

Wrap convertGltfWrap(const QJsonValue& mode)
{
    constexpr int clampToEdge = 33071, mirroredRepeat = 33648;
    return mode == clampToEdge ? Wrap::Edge : mode == mirroredRepeat ? Wrap::Mirror : Wrap::Repeat;
}

UvMapping readGltfUvMapping(const QJsonValue& textureInfo)
{
    const QJsonValue transform = textureInfo["extensions"]["KHR_texture_transform"];
    const auto readVector = [&](const char* key, double fallback) {
        return glm::vec2(transform[key][0].toDouble(fallback), transform[key][1].toDouble(fallback));
    };
    // In glTF, v increases downwards.
    const glm::mat3 flipV = makeUvTransform({0, 1}, 0, {1, -1});
    const auto angle = float(-transform["rotation"].toDouble());
    return {unsigned(transform["texCoord"].toInt(textureInfo["texCoord"].toInt())),
            flipV * makeUvTransform(readVector("offset", 0), angle, readVector("scale", 1)) * flipV};
}

/// Only a metal reflects much more than 4 % at normal incidence, which is 0.22 in sRGB.
float estimateMetalness(glm::vec3 specular)
{
    return glm::smoothstep(0.3f, 0.6f, glm::compMax(specular));
}

/// In the specular-glossiness model, a metal has a black diffuse colour, and its own colour is the specular one.
glm::vec3 estimateBaseColor(glm::vec3 diffuse, glm::vec3 specular)
{
    return glm::mix(diffuse, specular, estimateMetalness(specular) * (1 - estimateMetalness(diffuse)));
}

class GltfMaterialReader {
public:
    GltfMaterialReader(const QJsonObject& gltf, QJsonValue material, const GltfImageFinder& findImage)
        : m_gltf(gltf), m_json(std::move(material)), m_findImage(findImage)
    {
    }

    MaterialDescription describe()
    {
        Material& material = m_description.material;
        material.isSingleSided = m_json.isObject() && !m_json["doubleSided"].toBool();
        material.isUnlit = getExtension("unlit").isObject();
        material.alphaMode = m_json["alphaMode"] == "BLEND"  ? AlphaMode::Blend
                             : m_json["alphaMode"] == "MASK" ? AlphaMode::Mask
                                                             : AlphaMode::Opaque;
        material.cutoff = float(m_json["alphaCutoff"].toDouble(0.5));

        if (getExtension("pbrSpecularGlossiness").isObject())
            readSpecularGlossiness(getExtension("pbrSpecularGlossiness"));
        else
            readMetallicRoughness(m_json["pbrMetallicRoughness"]);
        if (material.isUnlit) {
            m_description.applyReflectanceMap = nullptr;
            return m_description;
        }
        readEmission();
        readTransmission(getExtension("transmission"));
        m_description.normalMap = findMap(m_json["normalTexture"], GltfTextureSlot::Normal);
        material.normalScale = float(m_json["normalTexture"]["scale"].toDouble(1));
        return m_description;
    }

private:
    QJsonValue getExtension(const QString& name) const { return m_json["extensions"]["KHR_materials_" + name]; }

    std::optional<TextureMap> findMap(const QJsonValue& textureInfo, GltfTextureSlot slot) const
    {
        constexpr int nearestFilter = 9728;
        const std::optional<TextureSource> source = textureInfo.isObject() ? m_findImage(slot) : std::nullopt;
        if (!source)
            return {};
        const QJsonValue texture = m_gltf["textures"][textureInfo["index"].toInt(-1)];
        const QJsonValue sampler = m_gltf["samplers"][texture["sampler"].toInt(-1)];
        return TextureMap{*source,
                          {.wrapS = convertGltfWrap(sampler["wrapS"]),
                           .wrapT = convertGltfWrap(sampler["wrapT"]),
                           .isNearest = sampler["magFilter"] == nearestFilter},
                          readGltfUvMapping(textureInfo)};
    }

    void readColor(const QJsonValue& factor, const QJsonValue& textureInfo)
    {
        Material& material = m_description.material;
        material.color = toSrgb(readGltfColor(factor, 1));
        material.opacity = material.alphaMode == AlphaMode::Opaque ? 1 : readGltfFactor(factor[3], 1);
        m_description.colorMap = findMap(textureInfo, GltfTextureSlot::Color);
    }

    void readMetallicRoughness(const QJsonValue& json)
    {
        readColor(json["baseColorFactor"], json["baseColorTexture"]);
        const float metalness = readGltfFactor(json["metallicFactor"], m_json.isObject() ? 1 : 0);
        const float roughness = readGltfFactor(json["roughnessFactor"], 1);
        setMetallicRoughness(m_description.material, metalness, roughness);
        if (const auto map = findMap(json["metallicRoughnessTexture"], GltfTextureSlot::MetallicRoughness))
            m_description.applyReflectanceMap = [=](Material& material, TextureLoader& loader) {
                const glm::vec4 mean = loader.loadMeanTexel(map->source);
                setMetallicRoughness(material, metalness * mean.b, roughness * mean.g);
            };
    }

    void readSpecularGlossiness(const QJsonValue& json)
    {
        readColor(json["diffuseFactor"], json["diffuseTexture"]);
        const glm::vec3 specular = toSrgb(readGltfColor(json["specularFactor"], 1));
        const float glossiness = readGltfFactor(json["glossinessFactor"], 1);
        const auto map = findMap(json["specularGlossinessTexture"], GltfTextureSlot::SpecularGlossiness);
        setMetallicRoughness(m_description.material, estimateMetalness(specular), 1 - glossiness);
        if (!map && !m_description.colorMap)
            m_description.material.color = estimateBaseColor(m_description.material.color, specular);
        if (!map)
            return;
        const bool sharesUvs = m_description.colorMap && m_description.colorMap->uvMapping == map->uvMapping;
        m_description.applyReflectanceMap = [=](Material& material, TextureLoader& loader) {
            const glm::vec4 mean = loader.loadMeanTexel(map->source);
            setMetallicRoughness(material, estimateMetalness(specular * glm::vec3(mean)), 1 - glossiness * mean.a);
            if (!material.texture)
                material.color = estimateBaseColor(material.color, specular * glm::vec3(mean));
            else if (sharesUvs)
                bakeSpecularMap(material, loader, map->source, specular);
        };
    }

    static void bakeSpecularMap(Material& material, TextureLoader& loader, const TextureSource& source,
                                glm::vec3 specular)
    {
        QString variant = QString("base colour %1").arg(quintptr(material.texture.image.get()));
        for (int channel = 0; channel < 3; ++channel)
            variant += QString(" %1 %2").arg(material.color[channel]).arg(specular[channel]);
        const SharedImage baked = loader.load(source, variant, [&](QImage decoded) {
            return combineImages(material.texture.image, *convertToTexture(std::move(decoded)),
                                 [&](glm::vec4 diffuseTexel, glm::vec4 specularTexel) {
                                     return glm::vec4(estimateBaseColor(material.color * glm::vec3(diffuseTexel),
                                                                        specular * glm::vec3(specularTexel)),
                                                      diffuseTexel.a);
                                 });
        });
        if (baked) {
            material.texture.image = baked;
            material.color = glm::vec3(1);
        }
    }

    void readEmission()
    {
        // The strength is linear, and scales an sRGB colour by its root.
        constexpr double gamma = 2.2, maxStrength = 1e4;
        const double strength = getExtension("emissive_strength")["emissiveStrength"].toDouble(1);
        m_description.material.emission = toSrgb(readGltfColor(m_json["emissiveFactor"], 0)) *
                                          float(std::pow(std::clamp(strength, 0.0, maxStrength), 1 / gamma));
        m_description.emissionMap = findMap(m_json["emissiveTexture"], GltfTextureSlot::Emission);
    }

    /// Approximates transmission by blending, with enough opacity to show the surface and its tint.
    void readTransmission(const QJsonValue& json)
    {
        Material& material = m_description.material;
        // A metal transmits nothing. A map's mean says nothing about the transmissive texels.
        const float transmission = readGltfFactor(json["transmissionFactor"], 0) *
                                   (m_description.applyReflectanceMap ? 1 : 1 - material.metalness);
        if (transmission == 0)
            return;
        const QJsonValue volume = getExtension("volume");
        if (const double distance = volume["attenuationDistance"].toDouble(); distance > 0) {
            const auto exponent = float(std::clamp(volume["thicknessFactor"].toDouble() / distance, 0.0, 1.0));
            material.color *= glm::pow(toSrgb(readGltfColor(volume["attenuationColor"], 1)), glm::vec3(exponent));
        }
        constexpr float clearOpacity = 0.2f, tintedOpacity = 0.65f;
        const float opacity =
            glm::mix(1.f, glm::mix(tintedOpacity, clearOpacity, glm::compMin(material.color)), transmission);

        m_description.ignoresColorMapAlpha = material.alphaMode == AlphaMode::Opaque;
        material.alphaMode = AlphaMode::Blend;
        m_description.opacityMap = findMap(json["transmissionTexture"], GltfTextureSlot::Transmission);
        m_description.opacityFunction = {OpacityFunction::Channel::Red, 1, opacity};
        if (!m_description.opacityMap)
            material.opacity *= opacity;
    }

    const QJsonObject& m_gltf;
    const QJsonValue m_json;
    const GltfImageFinder& m_findImage;
    MaterialDescription m_description{.conventions = MaterialDescription::Conventions::Gltf};
};

} // namespace

void labelGltfMaterials(QJsonObject& gltf)
{
    QJsonArray materials;
    for (const QJsonValue entry : gltf.value("materials").toArray()) {
        QJsonObject material = entry.toObject();
        constexpr int maxNameLength = 200; // Assimp discards a name of over 1,023 bytes.
        material["name"] = QString::number(materials.size()) + ':' + entry["name"].toString().left(maxNameLength);
        materials.append(material);
    }
    gltf["materials"] = materials;
}

MaterialDescription describeGltfMaterial(const QJsonObject& gltf, const QByteArray& label,
                                         const GltfImageFinder& findImage)
{
    const qsizetype separator = label.indexOf(':');
    const int index = separator > 0 ? label.left(separator).toInt() : -1;
    MaterialDescription description = GltfMaterialReader(gltf, gltf["materials"][index], findImage).describe();
    description.name = separator + 1 < label.size() ? label.mid(separator + 1) : "(unnamed)";
    return description;
}

} // namespace shadowlab
