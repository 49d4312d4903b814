#pragma once

#include "renderer/scene/Mesh.h"

namespace shadowlab {

/// Replaces Assimp's PLY importer, which aborts on some valid files, misreads triangle strips and per-face texture
/// coordinates, and rounds georeferenced coordinates to float. Throws InputError.
MeshData readPly(const QString& path, const Progress& progress);

} // namespace shadowlab
