#pragma once

#include "renderer/scene/Mesh.h"

namespace shadowlab {

/// Validates `data` and calls buildMesh(). Warns of dropped triangles, and throws InputError if none remain.
SharedMesh postProcessMesh(MeshData data, const Progress& progress = {});

/// Returns a Progress that maps fractions in [0, 1] to [from, to] of `parent`.
Progress makeSubProgress(const Progress& parent, double from, double to);

} // namespace shadowlab
