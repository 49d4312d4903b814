#pragma once

#include "renderer/import/materials/MaterialDescription.h"

#include <QJsonObject>

namespace shadowlab {

enum class GltfTextureSlot { Color, Emission, Normal, MetallicRoughness, SpecularGlossiness, Transmission };
using GltfImageFinder = std::function<std::optional<TextureSource>(GltfTextureSlot)>;

/// Prefixes each material's name with its index, because Assimp reorders the materials.
void labelGltfMaterials(QJsonObject& gltf);

/// `label` is a name that labelGltfMaterials() wrote. Any other label selects the default material.
MaterialDescription describeGltfMaterial(const QJsonObject& gltf, const QByteArray& label,
                                         const GltfImageFinder& findImage);

} // namespace shadowlab
