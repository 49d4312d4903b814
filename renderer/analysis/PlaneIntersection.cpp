#include "renderer/analysis/PlaneIntersection.h"

#include <array>
#include <map>
#include <optional>
#include <set>

namespace shadowlab {
namespace {

using PointKey = std::pair<float, float>;
/// Maps each segment's start point to its end point.
using SegmentMap = std::multimap<PointKey, glm::vec2>;

PointKey makePointKey(glm::vec2 point)
{
    return {point.x, point.y};
}

/// Extracts the chain of segments that starts at this point.
Polyline extractPolyline(SegmentMap& segmentsByStart, PointKey start)
{
    Polyline line{{start.first, start.second}};
    for (auto next = segmentsByStart.find(start); next != segmentsByStart.end();
         next = segmentsByStart.find(makePointKey(line.back()))) {
        line.push_back(next->second);
        segmentsByStart.erase(next);
    }
    return line;
}

std::vector<Polyline> joinSegments(SegmentMap segmentsByStart)
{
    std::set<PointKey> openChainStarts;
    for (const auto& [start, end] : segmentsByStart)
        openChainStarts.insert(start);
    for (const auto& [start, end] : segmentsByStart)
        openChainStarts.erase(makePointKey(end));

    std::vector<Polyline> lines;
    lines.reserve(openChainStarts.size());
    for (const PointKey& start : openChainStarts)
        lines.push_back(extractPolyline(segmentsByStart, start));
    while (!segmentsByStart.empty())
        lines.push_back(extractPolyline(segmentsByStart, segmentsByStart.begin()->first));
    return lines;
}

} // namespace

PlaneBasis PlaneBasis::fromDirections(glm::dvec3 origin, glm::dvec3 leftDirection, glm::dvec3 other)
{
    // If the directions are collinear, use any plane that contains them.
    glm::dvec3 normal(0);
    for (const glm::dvec3 second : {normalizeOrZero(other), glm::dvec3(0, 1, 0), glm::dvec3(1, 0, 0)})
        if (glm::length(normal) < 1e-6)
            normal = glm::cross(normalizeOrZero(leftDirection), second);
    normal = normal == glm::dvec3(0) ? glm::dvec3(0, 0, 1) : glm::normalize(normal);

    const glm::dvec3 upright = std::abs(normal.y) < 0.9999 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, -1);
    const glm::dvec3 right = glm::normalize(glm::cross(upright, normal)), up = glm::cross(normal, right);
    return {origin, glm::dot(right, leftDirection) > 0 ? -right : right, up};
}

std::vector<Polyline> intersectTriangles(const PlaneBasis& basis, std::span<const Index> corners,
                                         const std::function<glm::dvec3(Index)>& transformVertex)
{
    const glm::dvec3 normal = basis.normal();
    SegmentMap segmentsByStart;
    for (std::size_t first = 0; first + 2 < corners.size(); first += 3) {
        const std::array points{transformVertex(corners[first]), transformVertex(corners[first + 1]),
                                transformVertex(corners[first + 2])};
        const auto height = [&](int i) { return glm::dot(points[i] - basis.origin, normal); };
        // Always from below to above, so that both triangles of an edge get the very same point.
        const auto crossing = [&](int below, int above) {
            return basis.flatten(
                glm::mix(points[below], points[above], height(below) / (height(below) - height(above))));
        };
        std::optional<glm::vec2> rising, falling;
        for (int i = 0, next = 1; i < 3; ++i, next = (i + 1) % 3) {
            if (height(i) < 0 && height(next) >= 0)
                rising = crossing(i, next);
            if (height(i) >= 0 && height(next) < 0)
                falling = crossing(next, i);
        }
        if (rising && falling && *rising != *falling)
            segmentsByStart.emplace(makePointKey(*falling), *rising);
    }
    return joinSegments(std::move(segmentsByStart));
}

} // namespace shadowlab
