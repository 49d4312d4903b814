#pragma once

#include "renderer/techniques/shadow_volume/Silhouette.h"

namespace shadowlab {

/// Each triangle's weight, and then a 0 that stands for the missing neighbour of an open edge.
std::vector<TriangleWeight> classifyTriangles(const Mesh& mesh, glm::vec4 light, SilhouetteRule rule);

/// The edges of findSilhouetteEdges(), in another order, from the mesh's precomputed adjacency.
std::vector<SilhouetteEdge> findSilhouetteEdgesFast(const Topology& topology, std::span<const TriangleWeight> weights,
                                                    SilhouetteRule rule);

} // namespace shadowlab
