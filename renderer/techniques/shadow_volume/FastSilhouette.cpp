#include "renderer/techniques/shadow_volume/FastSilhouette.h"

namespace shadowlab {

std::vector<TriangleWeight> classifyTriangles(const Mesh& mesh, glm::vec4 light, SilhouetteRule rule)
{
    std::vector<std::array<TriangleWeight, 2>> weightsByPart;
    weightsByPart.reserve(mesh.topology.parts.size());
    for (const Topology::Part& part : mesh.topology.parts)
        weightsByPart.push_back(getFacingWeights(part, light, rule));

    // Spans tell the compiler that writing a byte changes no vector's bounds, so it can vectorize the loops.
    std::vector<TriangleWeight> result(mesh.triangleCount() + 1, 0);
    const std::span<TriangleWeight> weights = result;
    const std::span<const glm::vec4> planes = mesh.planes;
    const std::span<const Index> partOfTriangle = mesh.topology.partOfTriangle;
    const std::span<const std::array<TriangleWeight, 2>> partWeights = weightsByPart;

    // If the parts differ, the first loop only records each triangle's side, and the second looks up its weight.
    const bool arePartsAlike = std::ranges::adjacent_find(partWeights, std::not_equal_to()) == partWeights.end();
    const auto [facing, facingAway] =
        arePartsAlike && !partWeights.empty() ? partWeights.front() : std::array<TriangleWeight, 2>{0, 1};
    for (std::size_t triangle = 0; triangle < planes.size(); ++triangle)
        weights[triangle] = glm::dot(planes[triangle], light) <= 0 ? facingAway : facing;
    for (std::size_t triangle = 0; !arePartsAlike && triangle < planes.size(); ++triangle)
        weights[triangle] = partWeights[partOfTriangle[triangle]][weights[triangle]];

    if (const float tolerance = getCoplanarTolerance(mesh, light, rule); tolerance > 0)
        for (std::size_t triangle = 0; triangle < planes.size(); ++triangle)
            if (std::abs(glm::dot(planes[triangle], light)) < tolerance)
                weights[triangle] = 0;
    return result;
}

std::vector<SilhouetteEdge> findSilhouetteEdgesFast(const Topology& topology, std::span<const TriangleWeight> weights,
                                                    SilhouetteRule rule)
{
    std::vector<SilhouetteEdge> edges;
    const auto addEdge = [&](Index from, Index to, int weight) {
        if (weight != 0)
            edges.push_back(weight > 0 ? SilhouetteEdge{from, to, Index(weight)}
                                       : SilhouetteEdge{to, from, Index(-weight)});
    };
    const auto getWeight = [weights](const Topology::Edge& edge) {
        return weights[edge.forward] - weights[edge.backward];
    };

    std::array<const Topology::Edge*, 1024> candidates;
    for (const auto batch : topology.edges | std::views::chunk(candidates.size())) {
        // Branchless: every edge is written, and the count then advances or not.
        std::size_t count = 0;
        for (const Topology::Edge& edge : batch) {
            candidates[count] = &edge;
            count += getWeight(edge) != 0;
        }
        for (const Topology::Edge* edge : std::span(candidates).first(count))
            if (rule != SilhouetteRule::ClosedMesh || !topology.isOpen(*edge))
                addEdge(edge->from, edge->to, getWeight(*edge));
    }
    if (rule == SilhouetteRule::ClosedMesh)
        return edges;

    for (const Topology::NonManifoldEdge& edge : topology.irregularEdges) {
        int weight = 0;
        for (const Topology::EdgeUse use : edge.uses)
            weight += use.forward ? weights[use.triangle] : -weights[use.triangle];
        addEdge(edge.from, edge.to, weight);
    }
    return edges;
}

} // namespace shadowlab
