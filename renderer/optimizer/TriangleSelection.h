#pragma once

#include "renderer/optimizer/SmallTriangleCuller.h"
#include "renderer/scene/Mesh.h"

namespace shadowlab {

/// A range of triangles, and how a pass sees them.
struct TriangleQuery {
    SharedIndices indices;
    Index first, count; ///< In indices.
    glm::mat4 clipFromModel;
    glm::ivec2 targetSize;

    /// If set, the indices are its own, and its back faces go last, where the depth test mostly skips their shading.
    const Mesh* mesh = nullptr;
    bool cullsBackFaces = false; ///< Except those that may show through a boundary loop.
    glm::vec4 eye{0};            ///< In the mesh's space, and on the positive side of a front face's plane.

    bool operator==(const TriangleQuery&) const = default;
};

/// The indices of the triangles that may cover a pixel centre, or null if there are none.
/// `projection` must hold the vertices under the query's transform.
SharedIndices selectTriangles(const TriangleQuery& query, const SmallTriangleCuller& projection);

} // namespace shadowlab
