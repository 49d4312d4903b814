#pragma once

#include "renderer/import/common/AssetPathResolver.h"
#include "renderer/import/common/NodeAnnotation.h"

#include <QJsonObject>

namespace shadowlab {

/// A glTF asset, reduced to the subset of the format that Assimp reads correctly.
struct GltfFile {
    QJsonObject json;
    QByteArray contents;                ///< The file for Assimp to read.
    QHash<QString, QByteArray> buffers; ///< The files that `contents` references, by name.
    std::vector<NodeAnnotation> nodes;  ///< One for each node of the scene, in pre-order.
};

/// Validates and normalizes the contents of a .gltf or .glb file. Throws InputError.
GltfFile normalizeGltf(QByteArray bytes, AssetPathResolver& resolver);

} // namespace shadowlab
