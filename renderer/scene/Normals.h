#pragma once

#include "renderer/scene/Mesh.h"

namespace shadowlab {

/// Computes a normal wherever the stored one is missing or contradicts its triangles: smooth across gentle edges and
/// split at creases. `data.indices` and `topology.corners` list the same corners, in the order of `sections`.
void repairNormals(MeshData& data, const Topology& topology, std::span<const Mesh::Section> sections);

} // namespace shadowlab
