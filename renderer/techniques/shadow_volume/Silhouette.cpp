// Each casting triangle sweeps out a small volume of its own, with one side for each edge. Where two of them share an
// edge, their sides face opposite ways and cancel. The edges that are left over are the silhouette.

#include "renderer/techniques/shadow_volume/Silhouette.h"

namespace shadowlab {
namespace {

TriangleWeight classifyTriangleFacing(const Mesh& mesh, Index triangle, glm::vec4 light, SilhouetteRule rule)
{
    const float signedLightDistance = glm::dot(mesh.planes[triangle], light);
    if (std::abs(signedLightDistance) < getCoplanarTolerance(mesh, light, rule))
        return 0;
    const auto [facing, facingAway] =
        getFacingWeights(mesh.topology.parts[mesh.topology.partOfTriangle[triangle]], light, rule);
    return signedLightDistance > 0 ? facing : facingAway;
}

} // namespace

std::array<TriangleWeight, 2> getFacingWeights(const Topology::Part& part, glm::vec4 light, SilhouetteRule rule)
{
    if (rule != SilhouetteRule::ClosedMesh && (!part.isSolid() || mayContainLight(part.bounds, light)))
        return {1, TriangleWeight(part.isSingleSided ? 0 : -1)};
    if (rule == SilhouetteRule::BackFaces)
        return {0, -1};
    return {1, 0};
}

bool mayContainLight(const Bounds& bounds, glm::vec4 light)
{
    return light.w != 0 && bounds.contains(glm::vec3(light) / light.w);
}

float getCoplanarTolerance(const Mesh& mesh, glm::vec4 light, SilhouetteRule rule)
{
    const bool mayTouchLight = rule != SilhouetteRule::ClosedMesh && mayContainLight(mesh.bounds, light);
    return mayTouchLight ? 1e-6f * mesh.bounds.diagonal() * std::abs(light.w) : 0;
}

std::vector<SilhouetteEdge> findSilhouetteEdges(const Mesh& mesh, glm::vec4 light, SilhouetteRule rule)
{
    struct EdgeSum {
        int weight = 0;                          ///< Of the triangles that run forwards, minus that of the others.
        int forwardCount = 0, backwardCount = 0; ///< Forwards is from the lower point index to the higher.
    };
    std::map<std::pair<Index, Index>, EdgeSum> sums;
    for (Index triangle = 0; triangle < mesh.triangleCount(); ++triangle) {
        const TriangleWeight weight = classifyTriangleFacing(mesh, triangle, light, rule);
        for (Index corner = 0; corner < 3; ++corner) {
            const Index from = mesh.topology.corners[3 * triangle + corner],
                        to = mesh.topology.corners[3 * triangle + (corner + 1) % 3];
            EdgeSum& sum = sums[std::minmax(from, to)];
            sum.weight += from < to ? weight : -weight;
            ++(from < to ? sum.forwardCount : sum.backwardCount);
        }
    }

    std::vector<SilhouetteEdge> edges;
    for (const auto& [points, sum] : sums) {
        const bool joinsTwoTriangles = sum.forwardCount == 1 && sum.backwardCount == 1;
        if (sum.weight == 0 || (rule == SilhouetteRule::ClosedMesh && !joinsTwoTriangles))
            continue;
        const auto [low, high] = points;
        edges.push_back(sum.weight > 0 ? SilhouetteEdge{low, high, Index(sum.weight)}
                                       : SilhouetteEdge{high, low, Index(-sum.weight)});
    }
    return edges;
}

} // namespace shadowlab
