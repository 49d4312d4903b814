#include "renderer/analysis/PixelCoverage.h"

#include "renderer/core/Parallel.h"
#include "renderer/scene/Mesh.h"

#include <glm/gtx/component_wise.hpp>

namespace shadowlab {
namespace {

/// In pixels. It is far more than a driver's rounding moves an edge.
constexpr double coverageMargin = 0.25;

/// Takes world space to (x w, y w, w), where x and y are in pixels from the centre of this one.
glm::dmat4x3 makePixelFromWorld(const Pass& pass, glm::ivec2 pixel)
{
    const glm::dmat4 rows = glm::transpose(glm::dmat4(pass.viewpoint.clipFromWorld()));
    const glm::dvec2 half = glm::dvec2(pass.target.viewport().size) / 2.0, shift = half - glm::dvec2(pixel) - 0.5;
    return glm::transpose(
        glm::dmat3x4(rows[0] * half.x + rows[3] * shift.x, rows[1] * half.y + rows[3] * shift.y, rows[3]));
}

/// One bit for each side of the pixel's centre that the point is clearly on.
std::uint8_t computeOutcode(glm::dvec3 point)
{
    const double margin = coverageMargin * point.z;
    return int(point.x > margin) | int(point.x < -margin) << 1 | int(point.y > margin) << 2 |
           int(point.y < -margin) << 3;
}

/// The barycentric coordinates of the pixel's centre, if that is in or near the triangle. With no divide by w this also
/// holds for triangles that reach behind the eye or to infinity (Olano and Greer 1997).
std::optional<glm::dvec3> computeBarycentrics(const glm::dmat3& corners)
{
    glm::dvec3 weights, tolerance;
    for (int i = 0; i < 3; ++i) {
        const glm::dvec3 edge = glm::cross(corners[(i + 1) % 3], corners[(i + 2) % 3]);
        weights[i] = edge.z;
        tolerance[i] = coverageMargin * (std::abs(edge.x) + std::abs(edge.y));
    }
    if (glm::compMin(weights + tolerance) < 0 && glm::compMax(weights - tolerance) > 0)
        return std::nullopt;
    const glm::dvec3 inside = glm::max(glm::compAdd(weights) < 0 ? -weights : weights, 0.0);
    return glm::compAdd(inside) > 0 ? inside / glm::compAdd(inside) : glm::dvec3(1.0 / 3);
}

std::vector<NearbyTriangle> findNearbyInDraw(const DrawCall& draw, std::size_t drawIndex,
                                             const VertexTransform& transform, const glm::dmat4x3& pixelFromWorld)
{
    constexpr std::uint8_t unknown = 0xFF;
    std::vector<std::uint8_t> outcodes(draw.vertices->get().positions.size(), unknown);
    const auto getOutcode = [&](Index vertex) {
        if (outcodes[vertex] == unknown)
            outcodes[vertex] = computeOutcode(pixelFromWorld * transform(vertex));
        return outcodes[vertex];
    };

    std::vector<NearbyTriangle> found;
    const Indices& indices = draw.indices->get();
    for (Index first = draw.first; first < draw.first + draw.count; first += 3) {
        const Index a = indices[first], b = indices[first + 1], c = indices[first + 2];
        if ((getOutcode(a) & getOutcode(b) & getOutcode(c)) != 0)
            continue;
        const glm::dmat3x4 corners(transform(a), transform(b), transform(c));
        if (const std::optional<glm::dvec3> weights = computeBarycentrics(pixelFromWorld * corners)) {
            found.push_back({drawIndex, draw, {corners[0], corners[1], corners[2]}, corners * *weights});
            found.back().draw.first = first;
            found.back().draw.count = 3;
        }
    }
    return found;
}

bool boundsMissPixel(const DrawCall& draw, const glm::dmat4x3& pixelFromWorld)
{
    if (draw.role != GeometryRole::Surface && draw.role != GeometryRole::LightCap)
        return false;
    int sharedOutcode = 0xF;
    for (const glm::dvec3 corner : draw.mesh->bounds.corners())
        sharedOutcode &= computeOutcode(pixelFromWorld * (glm::dmat4(draw.worldFromModel) * glm::dvec4(corner, 1)));
    return sharedOutcode != 0;
}

} // namespace

VertexTransform makeModelTransform(const Pass&, const DrawCall& draw)
{
    return [&positions = draw.vertices->get().positions, worldFromModel = glm::dmat4(draw.worldFromModel)](
               Index vertex) { return worldFromModel * glm::dvec4(positions[vertex], 1); };
}

std::vector<NearbyTriangle> findTrianglesNear(const Pass& pass, glm::ivec2 pixel,
                                              VertexTransform (*makeTransform)(const Pass&, const DrawCall&))
{
    const glm::dmat4x3 pixelFromWorld = makePixelFromWorld(pass, pixel);
    std::vector<std::vector<NearbyTriangle>> byDraw(pass.draws.size());
    parallelFor(byDraw.size(), [&](std::size_t index) {
        if (const DrawCall& draw = pass.draws[index]; !boundsMissPixel(draw, pixelFromWorld))
            byDraw[index] = findNearbyInDraw(draw, index, makeTransform(pass, draw), pixelFromWorld);
    });
    return byDraw | std::views::join | std::ranges::to<std::vector>();
}

} // namespace shadowlab
