#pragma once

#include "renderer/import/common/NodeAnnotation.h"
#include "renderer/scene/Mesh.h"

#include <span>

namespace shadowlab {

/// Selects the camera that shows the model and the lights that illuminate it most. `cameras` and `lights` are in world
/// space, with unit directions. The result is relative to `data.origin`.
EmbeddedSetup selectSetup(const MeshData& data, std::span<const FileCamera> cameras, std::span<const FileLight> lights);

} // namespace shadowlab
