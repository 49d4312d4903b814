#pragma once

#include "renderer/scene/Topology.h"

namespace shadowlab {

/// On a coarse mesh with smooth normals, a triangle turns from the light while its vertex normals still face it, so the
/// terminator has saw teeth. This gives each vertex the value of N·L below which an adjacent triangle may be turned
/// away, and at which shading must therefore have reached zero. It is empty if the mesh is fine or flat-shaded.
std::vector<float> computeTerminatorOffsets(const Vertices& vertices, const Indices& indices, const Topology& topology);

} // namespace shadowlab
