#include "renderer/optimizer/ShadowRegion.h"

#include "renderer/scene/Polygon.h"

namespace shadowlab {
namespace {

/// Planes through the light that enclose the points, which are in its clip space. They are positive inside.
std::vector<glm::vec4> computeCasterBoundingPlanes(std::span<const glm::vec4> points, const glm::mat4& clipFromWorld,
                                                   float margin)
{
    constexpr int planeCount = 12;
    const glm::mat4 rows = glm::transpose(clipFromWorld);
    std::vector<glm::vec4> planes;
    for (int i = 0; i < planeCount; ++i) {
        const float angle = glm::radians(360.f / planeCount * float(i));
        const glm::vec2 outwards(std::cos(angle), std::sin(angle));
        float extent = std::numeric_limits<float>::lowest();
        for (const glm::vec4 point : points)
            extent = std::max(extent, glm::dot(glm::vec2(point), outwards) / point.w);
        planes.push_back(rows[3] * (extent + margin) - rows[0] * outwards.x - rows[1] * outwards.y);
    }
    return planes;
}

/// The parts of the draw calls' triangles that lie within the planes, in the camera's pixels.
std::vector<Polygon> clipToScreenPolygons(std::span<const DrawCall> draws, std::vector<glm::vec4> planes,
                                          const RenderContext& context)
{
    const glm::mat4 clipFromWorld = context.camera.clipFromWorld(), rows = glm::transpose(clipFromWorld);
    planes.push_back(rows[3] + rows[2]); // The near plane.

    std::vector<Polygon> polygons;
    for (const DrawCall& draw : draws) {
        for (const auto triangle :
             std::span(draw.indices->get()).subspan(draw.first, draw.count) | std::views::chunk(3)) {
            Polygon& polygon = polygons.emplace_back();
            for (const Index vertex : triangle)
                polygon.push_back(transformPoint(draw.worldFromModel, draw.vertices->get().positions[vertex]));
            for (const glm::vec4 plane : planes)
                polygon = clipPolygon(polygon, plane);
            for (glm::vec3& corner : polygon)
                corner = (projectPoint(clipFromWorld, corner) + 1.f) * glm::vec3(context.size, 0) / 2.f;
        }
    }
    return polygons;
}

/// The first column that the polygons may cover between these rows, and the one after their last.
glm::ivec2 findColumnRange(const std::vector<Polygon>& polygons, int bottom, int top, int width)
{
    Bounds covered;
    for (const Polygon& polygon : polygons)
        covered.add(Bounds::around(clipPolygon(clipPolygon(polygon, {0, 1, 0, 1 - bottom}), {0, -1, 0, top + 1})));
    return covered.empty() ? glm::vec2(0)
                           : glm::clamp(glm::vec2(covered.min.x - 2, covered.max.x + 3), 0.f, float(width));
}

/// Each rectangle costs a pass, so one that continues the rectangle below it extends that.
void addRectangle(std::vector<PixelRect>& rectangles, const PixelRect& added)
{
    const auto below = std::ranges::find_if(rectangles, [&](const PixelRect& other) {
        return other.origin + glm::ivec2(0, other.size.y) == added.origin && other.size.x == added.size.x;
    });
    if (below != rectangles.end())
        below->size.y += added.size.y;
    else if (!added.empty())
        rectangles.push_back(added);
}

} // namespace

std::vector<glm::vec4> getHullPoints(std::span<const DrawCall> draws, const glm::mat4& clipFromWorld)
{
    // With more meshes, the boxes' corners are nearly as tight, and far fewer.
    constexpr std::size_t maxConvexHullCount = 32;
    std::vector<glm::vec4> points;
    for (const DrawCall& draw : draws) {
        const glm::mat4 clipFromModel = clipFromWorld * draw.worldFromModel;
        const auto box = draw.mesh->bounds.corners();
        for (const glm::vec3 point :
             draws.size() > maxConvexHullCount ? std::span<const glm::vec3>(box) : draw.mesh->hull)
            points.push_back(clipFromModel * glm::vec4(point, 1));
    }
    return points;
}

std::optional<ShadowRegion> findShadowRegion(const RenderContext& context, std::span<const DrawCall> planes,
                                             std::span<const DrawCall> casters, const ViewProjection& light,
                                             float margin)
{
    const std::vector<glm::vec4> points = getHullPoints(casters, light.clipFromWorld());
    if (points.empty() || !std::ranges::all_of(points, [](glm::vec4 point) { return point.w > 0; }))
        return std::nullopt;
    const std::vector<Polygon> polygons =
        clipToScreenPolygons(planes, computeCasterBoundingPlanes(points, light.clipFromWorld(), margin), context);

    constexpr int rowHeight = 64; // That of the driver's tiles.
    ShadowRegion region;
    for (int bottom = 0; bottom < context.size.y; bottom += rowHeight) {
        const glm::ivec2 columns = findColumnRange(polygons, bottom, bottom + rowHeight, context.size.x);
        addRectangle(region.outside, {{0, bottom}, {columns.x, rowHeight}});
        addRectangle(region.inside, {{columns.x, bottom}, {columns.y - columns.x, rowHeight}});
        addRectangle(region.outside, {{columns.y, bottom}, {context.size.x - columns.y, rowHeight}});
    }
    return region;
}

} // namespace shadowlab
