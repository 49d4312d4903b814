#pragma once

#include "renderer/scene/Mesh.h"

namespace shadowlab {

/// Reads a model in the calling process, which Assimp may crash. Extracts an archive into `temporaryPath`. Throws
/// InputError.
MeshData readModel(const QString& path, const QString& temporaryPath, const Progress& progress);

} // namespace shadowlab
