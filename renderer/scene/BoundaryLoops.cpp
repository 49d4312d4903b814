#include "renderer/scene/BoundaryLoops.h"

#include <algorithm>
#include <map>

namespace shadowlab {
namespace {

/// Open edges that join end to end.
struct OpenEdgeLoop {
    Index part;
    std::vector<Topology::Edge> edges;
    Bounds bounds;
    glm::vec3 centre{0};
};

/// Returns an empty list if there are too many loops or open edges for culling to be profitable.
std::vector<OpenEdgeLoop> findOpenEdgeLoops(const Topology& topology)
{
    constexpr std::size_t maxLoopCount = 16, trianglesPerOpenEdge = 10;
    std::multimap<Index, Topology::Edge> outgoingEdges;
    for (const Topology::Edge& edge : topology.edges) {
        if (topology.isOpen(edge))
            outgoingEdges.emplace(edge.from, edge);
        if (outgoingEdges.size() * trianglesPerOpenEdge > topology.triangleCount())
            return {};
    }
    std::vector<OpenEdgeLoop> edgeLoops;
    while (!outgoingEdges.empty() && edgeLoops.size() < maxLoopCount) {
        OpenEdgeLoop& edgeLoop =
            edgeLoops.emplace_back(OpenEdgeLoop{topology.partOfTriangle[outgoingEdges.begin()->second.forward]});
        for (auto next = outgoingEdges.begin(); next != outgoingEdges.end();) {
            const Topology::Edge edge = edgeLoop.edges.emplace_back(outgoingEdges.extract(next).mapped());
            edgeLoop.bounds.add(topology.points[edge.from]);
            edgeLoop.centre += (topology.points[edge.from] - edgeLoop.centre) / float(edgeLoop.edges.size());
            const auto [first, last] = outgoingEdges.equal_range(edge.to);
            next = std::find_if(first, last, [&](const auto& other) {
                return topology.partOfTriangle[other.second.forward] == edgeLoop.part;
            });
            next = next == last ? outgoingEdges.end() : next;
        }
    }
    return outgoingEdges.empty() ? edgeLoops : std::vector<OpenEdgeLoop>();
}

/// Six times the signed volume of a tetrahedron.
double computeSignedVolume(glm::dvec3 apex, glm::dvec3 a, glm::dvec3 b, glm::dvec3 c)
{
    return glm::dot(areaNormal(a, b, c), a - apex);
}

bool intersectsTriangle(glm::dvec3 from, glm::dvec3 to, glm::dvec3 a, glm::dvec3 b, glm::dvec3 c)
{
    const glm::dvec3 sides(computeSignedVolume(from, to, a, b), computeSignedVolume(from, to, b, c),
                           computeSignedVolume(from, to, c, a));
    const double before = computeSignedVolume(from, a, b, c), after = computeSignedVolume(to, a, b, c);
    return before * after <= 0 && before != after &&
           (glm::all(glm::greaterThanEqual(sides, glm::dvec3(0))) ||
            glm::all(glm::lessThanEqual(sides, glm::dvec3(0))));
}

/// False if the surface intersects the loop's triangle fan, as terrain can. Closing the loop would then invert a part
/// of it.
bool isFanUnobstructed(const Topology& topology, const OpenEdgeLoop& edgeLoop)
{
    Indices loopPoints;
    for (const Topology::Edge& edge : edgeLoop.edges)
        loopPoints.push_back(edge.from);
    std::ranges::sort(loopPoints);
    auto remainingTests = std::ptrdiff_t(500'000);
    for (const Topology::Edge& edge : topology.edges) {
        const glm::vec3 from = topology.points[edge.from], to = topology.points[edge.to];
        if (glm::any(glm::lessThan(glm::max(from, to), edgeLoop.bounds.min)) ||
            glm::any(glm::greaterThan(glm::min(from, to), edgeLoop.bounds.max)) ||
            topology.partOfTriangle[edge.forward] != edgeLoop.part ||
            std::ranges::binary_search(loopPoints, edge.from) || std::ranges::binary_search(loopPoints, edge.to))
            continue;
        const auto isIntersected = [&](const Topology::Edge& side) {
            return intersectsTriangle(from, to, edgeLoop.centre, topology.points[side.to], topology.points[side.from]);
        };
        remainingTests -= std::ssize(edgeLoop.edges);
        if (remainingTests < 0 || std::ranges::any_of(edgeLoop.edges, isIntersected))
            return false;
    }
    return true;
}

} // namespace

std::vector<BoundaryLoop> findBoundaryLoops(const Topology& topology)
{
    const std::vector<OpenEdgeLoop> edgeLoops =
        topology.irregularEdges.empty() ? findOpenEdgeLoops(topology) : std::vector<OpenEdgeLoop>();
    if (edgeLoops.empty())
        return {};

    std::vector<double> volumes(topology.parts.size());
    const auto addFaceVolume = [&](Index part, glm::vec3 a, glm::vec3 b, glm::vec3 c) {
        volumes[part] += computeSignedVolume(topology.parts[part].bounds.centre(), a, b, c);
    };
    for (Index triangle = 0; triangle < topology.triangleCount(); ++triangle)
        addFaceVolume(topology.partOfTriangle[triangle], topology.corner(triangle, 0), topology.corner(triangle, 1),
                      topology.corner(triangle, 2));
    for (const OpenEdgeLoop& edgeLoop : edgeLoops)
        for (const Topology::Edge& edge : edgeLoop.edges)
            addFaceVolume(edgeLoop.part, edgeLoop.centre, topology.points[edge.to], topology.points[edge.from]);

    std::vector<BoundaryLoop> boundaryLoops;
    for (const OpenEdgeLoop& edgeLoop : edgeLoops) {
        if (volumes[edgeLoop.part] <= 0 || !isFanUnobstructed(topology, edgeLoop))
            return {};
        BoundaryLoop& loop = boundaryLoops.emplace_back(BoundaryLoop{.part = edgeLoop.part, .centre = edgeLoop.centre});
        for (const Topology::Edge& edge : edgeLoop.edges)
            loop.edges.push_back({topology.points[edge.from], topology.points[edge.to]});
    }
    return boundaryLoops;
}

} // namespace shadowlab
