#include "renderer/import/report/ExtrusionDistance.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace shadowlab {
namespace {

using LightSpaceTriangle = std::array<glm::vec3, 3>;

double computeCross2d(glm::dvec2 a, glm::dvec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/// The parameter interval of an edge, within [0, 1], that projects onto one triangle, and the maximum distance from the
/// edge to the triangle over that interval.
struct EdgeProjection {
    double from = 0, to = 1;
    double distance = 0;
};

std::optional<EdgeProjection> projectEdgeOntoTriangle(const LightSpaceTriangle& triangle, glm::dvec3 a, glm::dvec3 b)
{
    const double area = areaNormal(triangle[0], triangle[1], triangle[2]).z;
    if (std::abs(area) < 1e-12)
        return {};
    EdgeProjection projection;
    glm::dvec2 depths(0); // Depth of the triangle's plane at each endpoint of the edge.
    for (int i = 0; i < 3; ++i) {
        const glm::dvec2 p = triangle[(i + 1) % 3], q = triangle[(i + 2) % 3];
        const glm::dvec2 weights(computeCross2d(q - p, glm::dvec2(a) - p) / area,
                                 computeCross2d(q - p, glm::dvec2(b) - p) / area);
        if (weights.x < 0 && weights.y < 0)
            return {};
        if (weights.x < 0)
            projection.from = std::max(projection.from, weights.x / (weights.x - weights.y));
        if (weights.y < 0)
            projection.to = std::min(projection.to, weights.x / (weights.x - weights.y));
        depths += weights * double(triangle[i].z);
    }
    if (projection.from > projection.to)
        return {};
    // The distance is linear over the interval, so its maximum is at an endpoint.
    const auto computeDistance = [&](double t) { return glm::mix(depths.x - a.z, depths.y - b.z, t); };
    projection.distance = std::max(computeDistance(projection.from), computeDistance(projection.to));
    return projection;
}

/// A uniform light-space grid over the caster's bounds, which indexes the receiver triangles.
class ReceiverGrid {
public:
    ReceiverGrid(const std::vector<LightSpaceTriangle>& receivers, const Bounds& caster)
        : m_receivers(receivers), m_casterBounds(caster)
    {
        for (Index i = 0; i < receivers.size(); ++i)
            forEachCell(Bounds::around(receivers[i]), [&](std::size_t cell) { m_cells[cell].push_back(i); });
    }

    std::vector<EdgeProjection> projectEdge(glm::vec3 a, glm::vec3 b) const
    {
        Indices candidates;
        forEachCell(Bounds::around(std::array{a, b}),
                    [&](std::size_t cell) { candidates.append_range(m_cells[cell]); });
        std::ranges::sort(candidates);
        candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
        std::vector<EdgeProjection> projections;
        for (const Index receiver : candidates)
            if (const auto projection = projectEdgeOntoTriangle(m_receivers[receiver], a, b))
                projections.push_back(*projection);
        return projections;
    }

private:
    static constexpr int resolution = 32;

    template <class Visit>
    void forEachCell(const Bounds& box, Visit visit) const
    {
        if (box.max.x < m_casterBounds.min.x || box.min.x > m_casterBounds.max.x || box.max.y < m_casterBounds.min.y ||
            box.min.y > m_casterBounds.max.y)
            return;
        const auto getCell = [&](glm::vec3 point) {
            const glm::vec2 normalized = (point - m_casterBounds.min) / glm::max(m_casterBounds.size(), 1e-6f);
            return glm::ivec2(glm::clamp(normalized * float(resolution), 0.f, resolution - 1.f));
        };
        const glm::ivec2 first = getCell(box.min), last = getCell(box.max);
        for (int y = first.y; y <= last.y; ++y)
            for (int x = first.x; x <= last.x; ++x)
                visit(x + resolution * y);
    }

    const std::vector<LightSpaceTriangle>& m_receivers;
    Bounds m_casterBounds;
    std::vector<Indices> m_cells = std::vector<Indices>(resolution * resolution);
};

/// Returns the distance that extrudes an edge past all its receivers. Intervals without a receiver use
/// `floorDistances`: the distances along the light from the edge's endpoints to the scene's minimum height.
double computeEdgeExtrusion(std::vector<EdgeProjection> projections, double length, glm::dvec2 floorDistances)
{
    constexpr double maxGapWidth = 0.01; // In metres. Tolerates cracks between track meshes.
    std::ranges::sort(projections, {}, &EdgeProjection::from);
    projections.push_back({.from = 1});
    double required = 0, coveredUpTo = 0;
    for (const EdgeProjection& projection : projections) {
        if ((projection.from - coveredUpTo) * length > maxGapWidth)
            required = std::max({required, glm::mix(floorDistances.x, floorDistances.y, coveredUpTo),
                                 glm::mix(floorDistances.x, floorDistances.y, projection.from)});
        required = std::max(required, projection.distance);
        coveredUpTo = std::max(coveredUpTo, projection.to);
    }
    return required;
}

} // namespace

ExtrusionEstimator::ExtrusionEstimator(const Scene& scene, glm::vec3 direction)
    : m_lightFromWorld(makeViewMatrix(glm::vec3(0), -direction)), m_direction(glm::normalize(direction)),
      m_minHeight(std::numeric_limits<float>::max())
{
    for (const Object& object : scene.objects) {
        if (!object.visible || object.backdrop)
            continue;
        const Topology& topology = object.mesh().topology;
        const glm::mat4 worldFromModel = object.worldFromModel(object.mesh(), scene.time);
        const bool mirrored = glm::determinant(worldFromModel) < 0;
        for (Index triangle = 0; triangle < topology.triangleCount(); ++triangle) {
            LightSpaceTriangle lightSpaceTriangle{};
            for (int i = 0; i < 3; ++i) {
                const glm::vec3 world = transformPoint(worldFromModel, topology.corner(triangle, i));
                m_minHeight = std::min(m_minHeight, world.y);
                lightSpaceTriangle[i] = transformPoint(m_lightFromWorld, world);
            }
            // The camera is never inside a closed mesh, so its back faces are not receivers.
            const bool isBackFacing =
                (areaNormal(lightSpaceTriangle[0], lightSpaceTriangle[1], lightSpaceTriangle[2]).z > 0) != mirrored;
            if (!isBackFacing || !topology.parts[topology.partOfTriangle[triangle]].isSolid())
                m_receivers.push_back(lightSpaceTriangle);
        }
    }
}

std::optional<RequiredExtrusion> ExtrusionEstimator::estimateExtrusion(const Mesh& model,
                                                                       const glm::mat4& worldFromModel) const
{
    if (m_direction.y > -1e-3f)
        return {};
    const Topology& topology = model.topology;
    std::vector<glm::vec3> points;
    std::vector<double> floorDistances;
    for (const glm::vec3 point : topology.points) {
        const glm::vec3 world = transformPoint(worldFromModel, point);
        points.push_back(transformPoint(m_lightFromWorld, world));
        floorDistances.push_back((double(m_minHeight) - world.y) / m_direction.y);
    }
    const ReceiverGrid grid(m_receivers, Bounds::around(points));

    RequiredExtrusion required;
    const auto includeEdge = [&](Index from, Index to, bool onSilhouette) {
        const double length = glm::distance(glm::vec2(points[from]), glm::vec2(points[to]));
        const auto distance = float(computeEdgeExtrusion(grid.projectEdge(points[from], points[to]), length,
                                                         {floorDistances[from], floorDistances[to]}));
        required.forZFail = std::max(required.forZFail, distance);
        if (onSilhouette)
            required.forZPass = std::max(required.forZPass, distance);
    };
    const auto facesLight = [&](Index triangle) {
        const Index* corners = &topology.corners[3 * triangle];
        return areaNormal(points[corners[0]], points[corners[1]], points[corners[2]]).z < 0;
    };
    for (const Topology::Edge& edge : topology.edges)
        includeEdge(edge.from, edge.to, topology.isOpen(edge) || facesLight(edge.forward) != facesLight(edge.backward));
    for (const Topology::NonManifoldEdge& edge : topology.irregularEdges) {
        int signedUseCount = 0;
        for (const Topology::EdgeUse use : edge.uses)
            signedUseCount += use.forward == facesLight(use.triangle) ? 1 : -1;
        includeEdge(edge.from, edge.to, signedUseCount != 0);
    }
    return required;
}

} // namespace shadowlab
