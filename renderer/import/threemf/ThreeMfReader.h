#pragma once

#include "renderer/scene/Mesh.h"

namespace shadowlab {

/// Reads 3MF with its materials and production extensions. Replaces Assimp's importer, which reads one model part, one
/// material per object, and no packed texture. Throws InputError.
MeshData readThreeMf(const QString& path, const Progress& progress);

} // namespace shadowlab
