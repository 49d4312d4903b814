#pragma once

#include "renderer/scene/Mesh.h"

namespace shadowlab {

/// Replaces Assimp's OBJ importer, which silently skips malformed vertices, shifting all later indices, and rounds
/// coordinates to float before recentring. Throws InputError with the line number.
MeshData readObj(const QString& path, const Progress& progress);

} // namespace shadowlab
