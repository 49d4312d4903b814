#pragma once

#include "renderer/scene/Material.h"

#include <glm/gtc/type_precision.hpp>

#include <algorithm>
#include <cmath>

// Conversions from a file's material properties to Material, shared by the readers.
namespace shadowlab {

/// Clamps each channel to [0, 1], and maps NaN to 0.
inline glm::vec3 clampColor(glm::vec3 color)
{
    return glm::mix(glm::vec3(0), glm::min(color, 1.f), glm::greaterThan(color, glm::vec3(0)));
}

/// Maps NaN to 0.
inline float clampToUnitRange(float value)
{
    return value > 0 ? std::min(value, 1.f) : 0;
}

inline glm::u8vec4 packVertexColor(glm::vec3 color, float alpha = 1)
{
    return glm::vec4(clampColor(color), clampToUnitRange(alpha)) * 255.f + 0.5f;
}

inline glm::vec2 sanitizeUv(glm::vec2 uv)
{
    return std::isfinite(uv.x + uv.y) ? uv : glm::vec2(0);
}

/// Maps NaN, and values that differ from 1 only by an exporter's rounding, to 1.
inline float sanitizeOpacity(float opacity)
{
    return opacity < 0.99f ? std::max(opacity, 0.f) : 1;
}

glm::vec3 toSrgb(glm::vec3 linearColor);

/// Limits the specular intensity to 0.5, because many exporters write full white. An `exponent` below 1 means unset.
void setSpecular(Material& material, glm::vec3 specular, float exponent);

/// Approximates a physically based material. A metal keeps its diffuse term, because there is no environment for it to
/// reflect.
void setMetallicRoughness(Material& material, float metalness, float roughness);

/// In formats other than glTF, a texture replaces the diffuse colour, which exporters leave grey or black. `texture` is
/// null if it failed to load.
void replaceColorWithTexture(Material& material, SharedImage texture);

/// What a file says about the alpha channel of a material's texture.
enum class AlphaMeaning { Opacity, Ignored, Unknown };

/// For formats that have no alpha mode. Unknown alpha is opacity only if it is binary, because intermediate alpha is
/// often a gloss map.
AlphaMode inferAlphaMode(const Material& material, AlphaMeaning meaning);

} // namespace shadowlab
