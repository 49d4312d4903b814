#pragma once

#include "renderer/import/common/Recentering.h"
#include "renderer/scene/Mesh.h"

namespace shadowlab {

/// Statistics of one mesh, or totals over several.
struct MeshStatistics {
    qint64 triangleCount = 0; ///< Excludes degenerate triangles.
    qint64 pointCount = 0;
    qint64 partCount = 0, openPartCount = 0;
    qint64 openEdgeCount = 0, nonManifoldEdgeCount = 0;
    qint64 nonOrientableEdgeCount = 0; ///< Edges whose two triangles cannot be oriented consistently.
    qint64 flippedTriangleCount = 0;
    qint64 materialCount = 0, alphaTestedMaterialCount = 0, translucentMaterialCount = 0, singleSidedMaterialCount = 0;
    bool hasVertexColors = false, hasBackdrop = false;
    DoubleBounds bounds;
    ImportNotes notes;

    /// Accumulates the geometry counts and the bounds, transformed by `worldFromModel`.
    void addInstance(const Mesh& mesh, const glm::dmat4& worldFromModel);
    /// Accumulates the materials and import notes. Call once per mesh, not per instance.
    void addMaterials(const Mesh& mesh);

    static MeshStatistics fromMesh(const Mesh& mesh);
};

} // namespace shadowlab
