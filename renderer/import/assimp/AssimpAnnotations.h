#pragma once

#include "renderer/import/common/NodeAnnotation.h"

#include <QStringList>

#include <unordered_map>

struct aiNode;
struct aiScene;

namespace shadowlab {

using NodeAnnotations = std::unordered_map<const aiNode*, NodeAnnotation>;

/// Assigns `annotations` to the scene's nodes in pre-order. Assigns none if their counts differ.
NodeAnnotations matchAnnotations(const aiScene& scene, std::vector<NodeAnnotation> annotations);

/// Hides the nodes that game engines' naming conventions mark as lower levels of detail or as collision hulls.
void hideAuxiliaryNodes(const aiScene& scene, NodeAnnotations& annotations);

/// Shows all meshes if none is visible. Returns a warning that says so, or that names the hidden ones.
QStringList resolveHiddenMeshes(const aiScene& scene, NodeAnnotations& annotations);

} // namespace shadowlab
