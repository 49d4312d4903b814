#include "renderer/import/materials/MaterialBuilder.h"

#include "renderer/import/common/MessageFormat.h"
#include "renderer/import/images/Images.h"
#include "renderer/import/images/TexelOperations.h"

namespace shadowlab {
namespace {

bool usesInferredConventions(const MaterialDescription& description)
{
    return description.conventions == MaterialDescription::Conventions::Inferred;
}

MaterialTexture makeMaterialTexture(const TextureMap& map, SharedImage image)
{
    MaterialTexture texture = map.sampler;
    texture.image = std::move(image);
    return texture;
}

MaterialUvMappings selectUvMappings(const MaterialDescription& description)
{
    MaterialUvMappings mappings;
    // The first map that exists takes the primary array, so that the others are rarely needed.
    for (const auto* map :
         {&description.normalMap, &description.emissionMap, &description.opacityMap, &description.colorMap})
        if (*map)
            mappings.color = (*map)->uvMapping;
    if (description.emissionMap && description.emissionMap->uvMapping != mappings.color)
        mappings.emission = description.emissionMap->uvMapping;
    if (description.normalMap && description.normalMap->uvMapping != mappings.color)
        mappings.normal = description.normalMap->uvMapping;
    return mappings;
}

/// Returns `color` with the alpha that `function` gives for `opacity`.
QImage bakeOpacity(const SharedImage& color, const QImage& opacity, OpacityFunction function, bool multipliesAlpha)
{
    using enum OpacityFunction::Channel;
    if (function.channel == Automatic)
        function.channel = opacity.hasAlphaChannel() ? Alpha : Luminance;
    const glm::vec4 weights =
        function.channel == Luminance ? glm::vec4(0.2126f, 0.7152f, 0.0722f, 0) : glm::mat4(1)[int(function.channel)];
    return combineImages(color, opacity, [&](glm::vec4 texel, glm::vec4 opacityTexel) {
        const float alpha = glm::mix(function.alphaAtZero, function.alphaAtOne, glm::dot(weights, opacityTexel));
        return glm::vec4(glm::vec3(texel), multipliesAlpha ? texel.a * alpha : alpha);
    });
}

} // namespace

MaterialBuilder::AddedMaterial MaterialBuilder::addMaterial(MaterialDescription description, bool hasUvs)
{
    if (description.colorMap)
        loadColorMap(description, hasUvs);
    if (!hasUvs) {
        if (description.emissionMap)
            description.material.emission = glm::vec3(0);
        description.opacityMap = description.emissionMap = description.normalMap = std::nullopt;
        description.applyReflectanceMap = nullptr;
    }
    const MaterialDescription& added = m_descriptions.emplace_back(std::move(description));
    return {Index(m_descriptions.size() - 1), selectUvMappings(added), bool(added.material.texture)};
}

void MaterialBuilder::loadColorMap(MaterialDescription& description, bool hasUvs)
{
    const TextureMap& map = *description.colorMap;
    SharedImage image = description.ignoresColorMapAlpha
                            ? m_textureLoader.load(map.source, "opaque",
                                                   [](const QImage& decoded) {
                                                       return decoded.convertToFormat(QImage::Format_RGBX8888);
                                                   })
                            : m_textureLoader.load(map.source);
    if (image && !hasUvs) {
        m_materialsWithoutUvs << description.name;
        image.reset();
    }
    description.material.texture = makeMaterialTexture(map, image);
    if (usesInferredConventions(description))
        replaceColorWithTexture(description.material, image);
}

void MaterialBuilder::applyOpacityMap(MaterialDescription& description)
{
    const TextureMap& map = *description.opacityMap;
    const OpacityFunction function = description.opacityFunction;
    MaterialTexture& texture = description.material.texture;
    if (function.channel == OpacityFunction::Channel::Automatic && description.colorMap &&
        m_textureLoader.isSameImage(map.source, description.colorMap->source))
        return;
    const QString variant = QString("opacity %1 %2 %3 %4")
                                .arg(quintptr(texture.image.get()))
                                .arg(int(function.channel))
                                .arg(function.alphaAtZero)
                                .arg(function.alphaAtOne);
    const SharedImage baked = m_textureLoader.load(map.source, variant, [&](QImage decoded) {
        return bakeOpacity(texture.image, *convertToTexture(std::move(decoded)), function,
                           !usesInferredConventions(description));
    });
    if (!baked) {
        description.opacityMap.reset();
        description.statesOpacity = false; // The colour map's alpha may still hold the cut-outs.
    } else if (texture) {
        texture.image = baked;
    } else {
        texture = makeMaterialTexture(map, baked);
    }
}

/// Some exporters write transparency where the format specifies opacity, or the reverse. Such a file has invisible
/// materials and no opaque ones.
void MaterialBuilder::correctInvertedOpacities()
{
    std::vector<MaterialDescription*> candidates;
    for (MaterialDescription& description : m_descriptions) {
        if (!usesInferredConventions(description) || description.isPlaceholder)
            continue;
        if (!description.opacityMap)
            candidates.push_back(&description);
        else if (description.material.opacity == 0) // Blender 2.7 writes this when the map replaces the factor.
            description.material.opacity = 1;
    }
    const auto getOpacity = [](const MaterialDescription* description) { return description->material.opacity; };
    if (std::ranges::contains(candidates, 1.f, getOpacity) || !std::ranges::contains(candidates, 0.f, getOpacity))
        return;
    for (MaterialDescription* description : candidates) {
        description->material.opacity = 1 - description->material.opacity;
        description->statesOpacity = false;
    }
}

void MaterialBuilder::loadEmissionMap(MaterialDescription& description)
{
    Material& material = description.material;
    const TextureMap& map = *description.emissionMap;
    // Exporters leave the emissive colour black when a map replaces it.
    if (material.emission == glm::vec3(0) && usesInferredConventions(description))
        material.emission = glm::vec3(1);
    if (material.emission != glm::vec3(0))
        material.emissionTexture = makeMaterialTexture(map, m_textureLoader.load(map.source));
    if (!material.emissionTexture)
        material.emission = glm::vec3(0); // The factor alone would make the whole surface emissive.
}

void MaterialBuilder::loadNormalMap(MaterialDescription& description)
{
    const TextureMap& map = *description.normalMap;
    const auto rejectHeightMap = [](const QImage& decoded) { return isNormalMap(decoded) ? decoded : QImage(); };
    description.material.normalTexture = makeMaterialTexture(
        map, description.mayHaveHeightMap ? m_textureLoader.load(map.source, "normal map", rejectHeightMap)
                                          : m_textureLoader.load(map.source));
}

void MaterialBuilder::finish(MeshData& data)
{
    correctInvertedOpacities();
    for (MaterialDescription& description : m_descriptions)
        if (description.applyReflectanceMap)
            description.applyReflectanceMap(description.material, m_textureLoader);
    for (MaterialDescription& description : m_descriptions) {
        if (description.opacityMap)
            applyOpacityMap(description);
        if (usesInferredConventions(description))
            description.material.alphaMode =
                inferAlphaMode(description.material, description.opacityMap      ? AlphaMeaning::Opacity
                                                     : description.statesOpacity ? AlphaMeaning::Ignored
                                                                                 : AlphaMeaning::Unknown);
    }
    for (MaterialDescription& description : m_descriptions)
        if (description.emissionMap && !description.material.isUnlit)
            loadEmissionMap(description);
    for (MaterialDescription& description : m_descriptions)
        if (description.normalMap && !description.material.isUnlit)
            loadNormalMap(description);

    data.materials.assign_range(m_descriptions | std::views::transform(&MaterialDescription::material));
    data.notes.warnings << makeMissingUvsWarning(m_materialsWithoutUvs);
}

} // namespace shadowlab
