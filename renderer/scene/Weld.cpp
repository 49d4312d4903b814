#include "renderer/scene/Weld.h"

#include "renderer/scene/Bounds.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>
#include <ranges>

namespace shadowlab {
namespace {

/// Returns each point's representative: itself, or a neighbour within the tolerance.
Indices findRepresentatives(const std::vector<glm::vec3>& points)
{
    const double tolerance = 0.999e-6 * Bounds::around(points).diagonal();

    // Sweep along an oblique direction, so that axis-aligned faces do not project to a single value.
    const glm::dvec3 sweep = glm::normalize(glm::dvec3(0.5377, 0.7313, 0.4196));
    std::vector<std::pair<double, Index>> order(points.size());
    for (Index i = 0; i < points.size(); ++i)
        order[i] = {glm::dot(sweep, glm::dvec3(points[i])), i};
    std::ranges::sort(order);

    // This limit keeps the time linear when an outlier makes the tolerance larger than the rest of the model.
    constexpr std::size_t maxNeighbours = 256;
    Indices representative(points.size());
    std::ranges::iota(representative, 0);
    for (std::size_t i = 0; i < order.size(); ++i) {
        const auto [level, point] = order[i];
        for (const auto [lower, other] :
             std::span(order).first(i) | std::views::reverse | std::views::take(maxNeighbours)) {
            if (level - lower > tolerance)
                break;
            if (representative[other] == other &&
                glm::distance(glm::dvec3(points[point]), glm::dvec3(points[other])) <= tolerance) {
                representative[point] = other;
                break;
            }
        }
    }
    return representative;
}

} // namespace

Weld weld(std::span<const glm::vec3> positions)
{
    if (positions.empty())
        return {};
    const std::size_t count = positions.size();
    Indices pointOfVertex(count);
    std::vector<glm::vec3> distinct(
        meshopt_generateVertexRemap(pointOfVertex.data(), nullptr, count, positions.data(), count, sizeof(glm::vec3)));
    meshopt_remapVertexBuffer(distinct.data(), positions.data(), count, sizeof(glm::vec3), pointOfVertex.data());

    const Indices representative = findRepresentatives(distinct);
    std::vector<glm::vec3> points;
    Indices renumbered(distinct.size());
    for (Index i = 0; i < distinct.size(); ++i) {
        if (representative[i] == i) {
            renumbered[i] = Index(points.size());
            points.push_back(distinct[i]);
        }
    }
    for (Index& point : pointOfVertex)
        point = renumbered[representative[point]];
    return {std::move(points), std::move(pointOfVertex)};
}

} // namespace shadowlab
