#include "renderer/import/materials/MaterialConversion.h"

#include "renderer/import/images/TexelOperations.h"

#include <glm/gtc/color_space.hpp>

namespace shadowlab {

glm::vec3 toSrgb(glm::vec3 linearColor)
{
    return glm::convertLinearToSRGB(clampColor(linearColor));
}

void setMetallicRoughness(Material& material, float metalness, float roughness)
{
    const float gloss = 1 - clampToUnitRange(roughness);
    material.metalness = clampToUnitRange(metalness);
    material.specular = glm::mix(0.05f + 0.45f * gloss, 0.15f + 0.85f * gloss, material.metalness);
    material.shininess = 8 + 120 * gloss * gloss;
}

void setSpecular(Material& material, glm::vec3 specular, float exponent)
{
    if (!(exponent >= 1))
        return;
    material.specular = std::min(glm::dot(clampColor(specular), glm::vec3(1)) / 3, 0.5f);
    material.shininess = std::clamp(exponent, 8.f, 256.f);
}

void replaceColorWithTexture(Material& material, SharedImage texture)
{
    material.color = texture ? glm::vec3(1) : glm::clamp(material.color, 0.5f, 0.8f);
    material.texture.image = std::move(texture);
}

AlphaMode inferAlphaMode(const Material& material, AlphaMeaning meaning)
{
    if (material.opacity < 1)
        return AlphaMode::Blend;
    if (meaning == AlphaMeaning::Ignored || !material.texture || !material.texture.image->hasAlphaChannel())
        return AlphaMode::Opaque;
    if (hasBinaryAlpha(*material.texture.image))
        return AlphaMode::Mask;
    return meaning == AlphaMeaning::Opacity ? AlphaMode::Blend : AlphaMode::Opaque;
}

} // namespace shadowlab
