#pragma once

#include "renderer/import/gltf/GltfAccessors.h"

namespace shadowlab {

struct DracoPrimitive {
    std::map<QString, GltfAttribute> attributes; ///< By semantic, such as "POSITION".
    Indices indices;                             ///< A triangle list. Empty for a point cloud.
};

/// Decodes a primitive that has KHR_draco_mesh_compression. Throws InputError.
DracoPrimitive decodeDraco(const QJsonValue& primitive, GltfAccessors& accessors);

} // namespace shadowlab
