#pragma once

#include "renderer/scene/Mesh.h"

namespace shadowlab {

/// The contents of a file in Racer's DOF1 format.
struct Dof {
    struct Surface {
        QString name;
        Material material; ///< Without its texture.
        QString texture;
        bool blended = false;
    };
    struct Submesh {
        Vertices vertices; ///< Each attribute has one element per position, or none.
        Indices indices;   ///< All in range.
        Index surface = 0;
    };

    std::vector<Surface> surfaces; ///< Non-empty, and covers every Submesh::surface index.
    std::vector<Submesh> submeshes;
    qint64 droppedTriangleCount = 0; ///< Triangles with an out-of-range index.
};

/// Throws InputError if the file is corrupt or contains no triangles.
Dof parseDof(QByteArrayView bytes);

} // namespace shadowlab
