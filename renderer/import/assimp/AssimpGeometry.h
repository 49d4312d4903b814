#pragma once

#include "renderer/import/assimp/AssimpMaterials.h"
#include "renderer/import/assimp/AssimpNodes.h"

namespace shadowlab {

/// Throws InputError if the triangle count is zero or over the limit, or if a vertex index is out of range.
void checkFaces(const AssimpNodes& nodes);

/// Merges all instances into one world-space triangle list with materials. Skips lines and points.
MeshData flattenScene(const AssimpNodes& nodes, AssimpMaterials& materials);

} // namespace shadowlab
