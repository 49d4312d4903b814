#pragma once

#include "renderer/scene/Mesh.h"

namespace shadowlab {

/// Which triangles cast a mesh's shadow volume.
enum class SilhouetteRule {
    /// The textbook's: the light-facing ones. Its silhouette lies between those and the others, and misses open edges.
    ClosedMesh,
    /// Exact on any triangle soup. Every ray through a closed part (a connected component of the mesh) meets a
    /// light-facing triangle, so those suffice. In any other two-sided part all triangles cast, each wound to face the
    /// light.
    AnyMesh,
    /// As AnyMesh, but a closed part casts from its triangles that face away. A shadow model then does not darken the
    /// lit side of the visible mesh where it pokes through that.
    BackFaces,
};

/// A triangle's contribution to the volume: 1 as it is wound, −1 with its winding reversed, or 0.
using TriangleWeight = std::int8_t;

/// The weights of a part's triangles that face the light, and of those that face away.
/// In all of these functions `light` is in the mesh's own space, with w = 0 for a directional light.
std::array<TriangleWeight, 2> getFacingWeights(const Topology::Part& part, glm::vec4 light, SilhouetteRule rule);
bool mayContainLight(const Bounds& bounds, glm::vec4 light);
/// A triangle whose plane is within this distance of the light is edge-on, and casts nothing.
float getCoplanarTolerance(const Mesh& mesh, glm::vec4 light, SilhouetteRule rule);

/// An edge between two of a mesh's welded points, in the direction in which its casting triangles run.
struct SilhouetteEdge {
    Index from, to;
    Index
        count; ///< How often it is extruded: twice on an open surface's silhouette, where both adjacent triangles cast.

    auto operator<=>(const SilhouetteEdge&) const = default;
};

/// The plain algorithm. FastSilhouette.h gives the same edges far sooner, and is tested against this.
std::vector<SilhouetteEdge> findSilhouetteEdges(const Mesh& mesh, glm::vec4 light, SilhouetteRule rule);

} // namespace shadowlab
