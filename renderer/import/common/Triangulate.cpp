#include "renderer/import/common/Triangulate.h"

#include <algorithm>
#include <numeric>

namespace shadowlab {
namespace {

/// Ear clipping is at least O(n²), so a polygon with more vertices is triangulated as a fan.
constexpr std::size_t maxEarClippingVertexCount = 4096;

/// A polygon projected along its normal.
class ProjectedPolygon {
public:
    explicit ProjectedPolygon(std::span<const glm::dvec3> points) : m_points(points)
    {
        for (std::size_t i = 2; i < points.size(); ++i)
            m_normal += areaNormal(points[0], points[i - 1], points[i]);
    }

    /// Positive if the triangle (a, b, c) has the same winding as the polygon.
    double computeOrientation(Index a, Index b, Index c) const
    {
        return glm::dot(m_normal, areaNormal(m_points[a], m_points[b], m_points[c]));
    }

    bool isConcave() const
    {
        const auto count = Index(m_points.size());
        for (Index i = 0; i < count; ++i)
            if (computeOrientation(i, (i + 1) % count, (i + 2) % count) < 0)
                return true;
        return false;
    }

    /// Points that coincide with a, b or c are ignored: the bridge edge to a hole duplicates its endpoints.
    bool isEar(Index a, Index b, Index c, const Indices& candidates) const
    {
        const auto isInside = [&](Index p) {
            return computeOrientation(c, a, p) >= 0 && computeOrientation(a, b, p) >= 0 &&
                   computeOrientation(b, c, p) >= 0 && m_points[p] != m_points[a] && m_points[p] != m_points[b] &&
                   m_points[p] != m_points[c];
        };
        return computeOrientation(a, b, c) > 0 && std::ranges::none_of(candidates, isInside);
    }

private:
    std::span<const glm::dvec3> m_points;
    glm::dvec3 m_normal{0};
};

} // namespace

void triangulate(std::span<const glm::dvec3> positions, std::span<const Index> vertices, Indices& indices)
{
    const auto addTriangle = [&](std::size_t a, std::size_t b, std::size_t c) {
        indices.insert(indices.end(), {vertices[a], vertices[b], vertices[c]});
    };
    const ProjectedPolygon polygon(positions);
    if (positions.size() > maxEarClippingVertexCount || !polygon.isConcave()) {
        for (std::size_t i = 2; i < positions.size(); ++i)
            addTriangle(0, i - 1, i);
        return;
    }

    Indices remaining(positions.size());
    std::ranges::iota(remaining, 0);
    for (std::size_t cursor = 0, missCount = 0; remaining.size() > 3 && missCount < remaining.size();
         cursor = (cursor + 1) % remaining.size()) {
        const Index a = remaining[cursor], b = remaining[(cursor + 1) % remaining.size()],
                    c = remaining[(cursor + 2) % remaining.size()];
        ++missCount;
        if (polygon.isEar(a, b, c, remaining)) {
            addTriangle(a, b, c);
            std::erase(remaining, b);
            missCount = 0;
        }
    }
    for (std::size_t i = 2; i < remaining.size(); ++i)
        addTriangle(remaining[0], remaining[i - 1], remaining[i]);
}

} // namespace shadowlab
