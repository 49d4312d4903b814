#pragma once

#include "renderer/import/gltf/GltfAccessors.h"

namespace shadowlab {

/// Counts from the accessors' declarations, without reading a buffer.
double countGltfTriangles(const QJsonValue& mesh, const GltfAccessors& accessors);

/// Rewrites meshes so that Assimp reads them correctly: decompressed, dequantized, and with their morph targets
/// applied. An accessor that needs none of this is left in its buffer.
class GltfMeshNormalizer {
public:
    explicit GltfMeshNormalizer(GltfAccessors& accessors) : m_accessors(accessors) {}

    /// Omits primitives that draw nothing, and attributes that are not rendered. Throws InputError.
    QJsonArray normalizePrimitives(const QJsonValue& mesh, const QJsonArray& morphWeights, bool isSkinned);

private:
    struct Primitive;

    void readTopology(Primitive& primitive);
    QJsonObject normalizeAttributes(Primitive& primitive, bool isSkinned);
    std::optional<int> normalizeAttribute(Primitive& primitive, const QString& semantic, std::size_t componentCount);
    GltfAttribute readUsedElements(const Primitive& primitive, const QJsonValue& accessor);

    GltfAccessors& m_accessors;
    std::map<int, GltfAttribute> m_sharedAttributes; ///< Accessors of which primitives use only a part.
};

} // namespace shadowlab
