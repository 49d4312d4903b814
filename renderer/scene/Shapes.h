#pragma once

#include "renderer/scene/Mesh.h"

namespace shadowlab {

QStringList shapeNames();

/// A built-in shape whose longest side is 1, or null for an unknown name. The teapot stands on the origin and
/// the others are centred on it. All are closed but the plane and the pillar, which has no top and no bottom.
SharedMesh builtInShape(const QString& name);

} // namespace shadowlab
