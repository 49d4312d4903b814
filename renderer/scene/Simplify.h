#pragma once

#include "renderer/scene/Mesh.h"

namespace shadowlab {

/// The same shape in about `triangles` triangles, without materials: a shadow model.
SharedMesh simplified(const Mesh& mesh, Index triangles);
/// The mesh with its materials, in as few triangles as keep it within about `maxError` of its surface.
SharedMesh simplifyToError(const Mesh& mesh, float maxError);

} // namespace shadowlab
