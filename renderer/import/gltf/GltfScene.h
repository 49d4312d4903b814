#pragma once

#include "renderer/import/common/NodeAnnotation.h"
#include "renderer/import/gltf/GltfAccessors.h"

namespace shadowlab {

/// Reduces `gltf` to its default scene under one root node, and normalizes that scene's meshes and skins. Returns an
/// annotation for each node of the scene, in pre-order. Throws InputError.
std::vector<NodeAnnotation> normalizeGltfScene(QJsonObject& gltf, GltfAccessors& accessors);

} // namespace shadowlab
