#include "renderer/scene/Topology.h"

#include <algorithm>
#include <numeric>

namespace shadowlab {
namespace {

constexpr Index invalidIndex = ~Index(0);

Index nextCorner(Index corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

struct Neighbour {
    Index triangle = invalidIndex;
    bool hasSameWinding = true;
};

/// Across each triangle's edges, where exactly two triangles meet. A single-sided triangle cannot be flipped, so its
/// neighbours are only those that are single-sided and agree with it.
std::vector<std::array<Neighbour, 3>> findNeighbours(const Topology& topology, const std::vector<bool>& isSingleSided)
{
    std::vector<std::array<Neighbour, 3>> neighbours(topology.triangleCount());
    const auto link = [&](Index a, Index b, bool hasSameWinding) {
        if (isSingleSided[a] != isSingleSided[b] || (isSingleSided[a] && !hasSameWinding))
            return;
        *std::ranges::find(neighbours[a], invalidIndex, &Neighbour::triangle) = {b, hasSameWinding};
        *std::ranges::find(neighbours[b], invalidIndex, &Neighbour::triangle) = {a, hasSameWinding};
    };
    for (const Topology::Edge& edge : topology.edges)
        if (!topology.isOpen(edge))
            link(edge.forward, edge.backward, true);
    for (const Topology::NonManifoldEdge& irregularEdge : topology.irregularEdges)
        if (irregularEdge.uses.size() == 2)
            link(irregularEdge.uses[0].triangle, irregularEdge.uses[1].triangle, false);
    return neighbours;
}

/// A closed part must enclose a positive volume. An open part keeps the winding of the majority of its triangles.
bool isInsideOut(const Topology& topology, const Topology::Part& part, const Indices& members,
                 const std::vector<bool>& isFlipped)
{
    const glm::dvec3 centre = part.bounds.centre();
    double balance = 0;
    for (const Index triangle : members) {
        const glm::dvec3 outwards = glm::dvec3(topology.corner(triangle, 0)) - centre;
        const double vote = part.closed ? glm::dot(topology.computeAreaNormal(triangle), outwards) : 1;
        balance += isFlipped[triangle] ? -vote : vote;
    }
    return balance < 0;
}

} // namespace

Indices Topology::openEdges() const
{
    Indices ends;
    for (const Edge& edge : edges)
        if (isOpen(edge))
            ends.insert(ends.end(), {edge.from, edge.to});
    return ends;
}

Indices Topology::nonManifoldEdges() const
{
    Indices ends;
    for (const NonManifoldEdge& irregularEdge : irregularEdges)
        if (irregularEdge.uses.size() > 2)
            ends.insert(ends.end(), {irregularEdge.from, irregularEdge.to});
    return ends;
}

void Topology::findEdges()
{
    // A counting sort by the lower end brings the uses of each edge together in linear time.
    const auto lowEnd = [&](Index corner) { return std::min(corners[corner], corners[nextCorner(corner)]); };
    const auto highEnd = [&](Index corner) { return std::max(corners[corner], corners[nextCorner(corner)]); };
    Indices bucketEnd(points.size() + 1, 0);
    for (Index corner = 0; corner < corners.size(); ++corner)
        ++bucketEnd[lowEnd(corner) + 1];
    std::partial_sum(bucketEnd.begin(), bucketEnd.end(), bucketEnd.begin());
    std::vector<std::pair<Index, Index>> uses(corners.size());
    for (Index corner = 0; corner < corners.size(); ++corner)
        uses[bucketEnd[lowEnd(corner)]++] = {highEnd(corner), corner};

    edges.clear();
    edges.reserve(corners.size() / 2);
    irregularEdges.clear();
    auto use = uses.begin();
    for (Index low = 0; low < points.size(); ++low) {
        const auto end = uses.begin() + bucketEnd[low];
        std::sort(use, end);
        while (use != end) {
            const Index high = use->first, corner = use->second;
            const auto last = std::find_if(use, end, [&](const auto& other) { return other.first != high; });
            const Index from = corners[corner], to = corners[nextCorner(corner)];
            if (last - use == 1) {
                edges.push_back({from, to, corner / 3, triangleCount()});
            } else if (last - use == 2 && corners[use[1].second] == to) {
                edges.push_back({from, to, corner / 3, use[1].second / 3});
            } else {
                irregularEdges.push_back({from, to, {}});
                for (; use != last; ++use)
                    irregularEdges.back().uses.push_back({use->second / 3, corners[use->second] == from});
            }
            use = last;
        }
    }
}

std::vector<bool> Topology::findAndOrientParts(const std::vector<bool>& isSingleSided)
{
    const auto neighbours = findNeighbours(*this, isSingleSided);
    std::vector<bool> isFlipped(triangleCount(), false);
    parts.clear();
    partOfTriangle.assign(triangleCount(), invalidIndex);

    Indices members;
    for (Index seed = 0; seed < triangleCount(); ++seed) {
        if (partOfTriangle[seed] != invalidIndex)
            continue;
        Part part{.isSingleSided = isSingleSided[seed]};
        members = {seed};
        partOfTriangle[seed] = Index(parts.size());
        for (std::size_t next = 0; next < members.size(); ++next) {
            const Index triangle = members[next];
            for (int side = 0; side < 3; ++side) {
                part.bounds.add(corner(triangle, side));
                const auto [neighbour, hasSameWinding] = neighbours[triangle][side];
                const bool mustFlip = isFlipped[triangle] == hasSameWinding;
                if (neighbour != invalidIndex && partOfTriangle[neighbour] == invalidIndex) {
                    partOfTriangle[neighbour] = Index(parts.size());
                    isFlipped[neighbour] = mustFlip;
                    members.push_back(neighbour);
                } else if (neighbour == invalidIndex || isFlipped[neighbour] != mustFlip) {
                    part.closed = false;
                }
            }
        }
        if (part.isSingleSided)
            part.isInverted = isInsideOut(*this, part, members, isFlipped);
        else if (isInsideOut(*this, part, members, isFlipped))
            for (const Index triangle : members)
                isFlipped[triangle].flip();
        part.triangleCount = Index(members.size());
        parts.push_back(part);
    }

    for (Index triangle = 0; triangle < triangleCount(); ++triangle)
        if (isFlipped[triangle])
            std::swap(corners[3 * triangle + 1], corners[3 * triangle + 2]);
    return isFlipped;
}

} // namespace shadowlab
