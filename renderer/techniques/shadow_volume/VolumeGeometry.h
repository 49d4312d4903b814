#pragma once

#include "renderer/techniques/shadow_volume/Silhouette.h"

namespace shadowlab {

/// The faces of one mesh's shadow volume, as indices into its `volumeVertices`. Every face points out of the volume.
struct VolumeGeometry {
    /// `light` is in the mesh's own space, with w = 0 for a directional light.
    static VolumeGeometry build(const SharedMesh& mesh, glm::vec4 light, SilhouetteRule rule);

    std::shared_ptr<const std::vector<SilhouetteEdge>> silhouette;
    SharedIndices sides;    ///< A quad for each time that a silhouette edge is extruded.
    SharedIndices lightCap; ///< The casting triangles, turned to face the light.
    SharedIndices darkCap;  ///< Their extruded copies, turned to face away from it.
    Index sideCount = 0, capTriangleCount = 0;
};

} // namespace shadowlab
