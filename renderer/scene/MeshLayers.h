#pragma once

#include "renderer/scene/Mesh.h"

namespace shadowlab {

/// Like buildMesh(), but it drops invisible triangles, and moves those that cast no shadow into Mesh::translucent and
/// Mesh::backdrop. No shadow technique then needs to know of them.
std::shared_ptr<Mesh> buildLayeredMesh(MeshData data, const Progress& progress = {});

/// The input from which buildMesh() would make `mesh` again, without its other layers.
MeshData extractMeshData(const Mesh& mesh);

} // namespace shadowlab
