#include "renderer/techniques/shadow_volume/DepthComplexity.h"

#include "renderer/frame/TextureDesc.h"
#include "renderer/scene/Camera.h"

namespace shadowlab {
namespace {

constexpr int gridResolution = 96;

/// The endpoints of the silhouette's edges on a plane, with an array for each coordinate so that loops vectorize.
struct ProjectedEdges {
    std::vector<float> x, y;
};

/// As the light sees them. A stereographic projection puts every direction from a point light on one plane.
ProjectedEdges projectEdges(const Mesh& mesh, glm::vec4 light, const std::vector<SilhouetteEdge>& silhouette)
{
    const glm::vec3 centre = mesh.bounds.centre();
    const glm::vec3 eye = light.w != 0 ? glm::vec3(light) / light.w : centre;
    const glm::mat4 view = makeViewMatrix(eye, light.w != 0 ? centre - eye : -glm::vec3(light));

    const std::size_t count = 2 * silhouette.size();
    ProjectedEdges edges{std::vector<float>(count), std::vector<float>(count)};
    std::vector<float> z(count);
    for (std::size_t i = 0; i < count; ++i) {
        const glm::vec3& point = mesh.topology.points[i % 2 == 0 ? silhouette[i / 2].from : silhouette[i / 2].to];
        std::tie(edges.x[i], edges.y[i], z[i]) = std::tie(point.x, point.y, point.z);
    }
    for (std::size_t i = 0; i < count; ++i) {
        const glm::vec3 inView = transformPoint(view, {edges.x[i], edges.y[i], z[i]});
        const float distance = glm::length(inView);
        const float scale = light.w != 0 ? 1 / std::max({distance - inView.z, 0.05f * distance, 1e-30f}) : 1;
        edges.x[i] = inView.x * scale;
        edges.y[i] = inView.y * scale;
    }
    return edges;
}

/// Scales one coordinate so that the range from `low` to `high` covers the grid.
void fitToGrid(std::vector<float>& coordinates, float low, float high)
{
    const float scale = float(gridResolution - 1) / std::max(high - low, 1e-30f);
    for (float& coordinate : coordinates)
        coordinate = (coordinate - low) * scale;
}

/// The first row or column after this coordinate.
int getNextGridLine(float coordinate)
{
    return int(std::min(std::max(0.f, coordinate + 1), float(gridResolution)));
}

/// The range of the winding number over the grid. Along each row it changes at every edge that crosses the row.
int getWindingRange(const ProjectedEdges& edges, const std::vector<SilhouetteEdge>& silhouette)
{
    std::vector<int> rows(edges.y.size());
    std::ranges::transform(edges.y, rows.begin(), getNextGridLine);

    std::vector<std::array<int, gridResolution>> deltas(gridResolution);
    for (std::size_t a = 0, b = 1; b < rows.size(); a += 2, b += 2) {
        for (int row = std::min(rows[a], rows[b]); row < std::max(rows[a], rows[b]); ++row) {
            const float x = glm::mix(edges.x[a], edges.x[b], (float(row) - edges.y[a]) / (edges.y[b] - edges.y[a]));
            deltas[row][std::max(getNextGridLine(x) - 1, 0)] +=
                int(silhouette[a / 2].count) * (rows[a] < rows[b] ? 1 : -1);
        }
    }

    int lowest = 0, highest = 0;
    for (const auto& row : deltas) {
        int winding = 0;
        for (const int delta : row) {
            winding += delta;
            lowest = std::min(lowest, winding);
            highest = std::max(highest, winding);
        }
    }
    return highest - lowest;
}

/// The cell in which most edges end.
glm::vec2 findDensestCell(const ProjectedEdges& edges)
{
    Array2D<int> counts{glm::ivec2(gridResolution + 1)};
    for (std::size_t i = 0; i < edges.x.size(); ++i)
        ++counts[{getNextGridLine(edges.x[i]), getNextGridLine(edges.y[i])}];
    const auto densest = int(std::ranges::max_element(counts.cells) - counts.cells.begin());
    return glm::ivec2(densest % counts.size.x, densest / counts.size.x) - 1;
}

} // namespace

int estimateDepthComplexity(const Mesh& mesh, glm::vec4 light, const std::vector<SilhouetteEdge>& silhouette)
{
    // A part that encloses the light adds to the count with no silhouette.
    const auto enclosingCount = int(std::ranges::count_if(
        mesh.topology.parts, [&](const Topology::Part& part) { return mayContainLight(part.bounds, light); }));
    if (silhouette.empty())
        return enclosingCount;

    ProjectedEdges edges = projectEdges(mesh, light, silhouette);
    for (std::vector<float>* coordinates : {&edges.x, &edges.y})
        fitToGrid(*coordinates, std::ranges::min(*coordinates), std::ranges::max(*coordinates));
    const int overallRange = getWindingRange(edges, silhouette);

    // A narrow stack of layers can lie between the rows, so the region with most edges is sampled again.
    const glm::vec2 densest = findDensestCell(edges);
    fitToGrid(edges.x, densest.x - 1, densest.x + 2);
    fitToGrid(edges.y, densest.y - 1, densest.y + 2);
    return std::max(overallRange, getWindingRange(edges, silhouette)) + enclosingCount;
}

bool mayReachDepthComplexity(const Light& light, const std::vector<std::pair<Bounds, int>>& casters, int threshold)
{
    if (std::ranges::fold_left(casters | std::views::values, 0, std::plus()) < threshold)
        return false;

    // Each bounding sphere as the light sees it: a disk of directions, or for a directional light a disk on a plane.
    std::vector<std::pair<glm::vec3, float>> disks;
    for (const Bounds& box : casters | std::views::keys) {
        const glm::vec3 toLight = light.towardsLight(box.centre());
        const float radius = box.diagonal() / 2, distance = glm::length(toLight);
        if (light.type == Light::Type::Directional)
            disks.emplace_back(box.centre() - toLight * glm::dot(box.centre(), toLight), radius);
        else
            disks.emplace_back(normalizeOrZero(toLight), radius < distance ? std::asin(radius / distance) : 2);
    }

    // The smallest disk of any overlapping set touches all the others, so only larger ones need be counted.
    return std::ranges::any_of(disks, [&](const auto& smallest) {
        int sum = 0;
        for (const auto& [disk, caster] : std::views::zip(disks, casters))
            if (disk.second >= smallest.second &&
                glm::distance(smallest.first, disk.first) <= smallest.second + disk.second)
                sum += caster.second;
        return sum >= threshold;
    });
}

} // namespace shadowlab
