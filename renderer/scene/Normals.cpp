#include "renderer/scene/Normals.h"

#include <glm/gtx/component_wise.hpp>

#include <algorithm>
#include <numeric>

namespace shadowlab {
namespace {

constexpr float creaseCosine = 0.64f; // 50 degrees
/// Bounds the quadratic cost at high-valence vertices.
constexpr std::size_t maxNeighbours = 64;

bool isUsable(glm::vec3 normal)
{
    const float length = glm::length(normal);
    return std::isfinite(length) && length > 1e-6f;
}

struct Face {
    glm::vec3 normal;
    float area;
};

glm::vec3 smoothNormal(const std::vector<Face>& faces, std::span<const Index> cornersAtPoint, Index corner)
{
    const glm::vec3 own = faces[corner / 3].normal;
    if (cornersAtPoint.size() > maxNeighbours)
        return own;
    glm::dvec3 sum(0);
    for (const Index other : cornersAtPoint) {
        const Face& face = faces[other / 3];
        if (glm::dot(face.normal, own) >= creaseCosine)
            sum += face.normal * face.area;
    }
    return normalizeOrZero(sum);
}

/// Sums over the triangles of one part that have stored normals. Each term is weighted by area.
struct PartNormals {
    double area = 0;
    double agreement = 0; ///< The cosine between the triangle's normal and the interpolated normal at its centroid.
    glm::dvec3 geometric{0}, stored{0};
    bool hasAlpha = false;
};

/// Foliage cards are given normals that point up, or out of the crown, so that they are shaded as one surface.
bool mayBeFoliage(const PartNormals& sums, const Topology::Part& part, float modelDiagonal)
{
    const bool isCard = !part.closed && glm::length(sums.geometric) > 0.7 * sums.area;
    return sums.hasAlpha ||
           (isCard && (sums.stored.y > 0.7 * sums.area || part.bounds.diagonal() < modelDiagonal / 10));
}

/// Returns for each triangle whether its stored normals are to be replaced.
std::vector<bool> findContradictedTriangles(const MeshData& data, const Topology& topology,
                                            std::span<const Mesh::Section> sections)
{
    // The mean agreement is 0 for a constant normal on a solid, and 1/3 for normals with swapped axes. It is near 1
    // for any smooth shading, even of a tetrahedron, and near -1 for inverted winding, which shading tolerates.
    constexpr double minMeanAgreement = 0.5;
    constexpr double maxTangentCosine = 0.1;
    std::vector<PartNormals> parts(topology.parts.size());
    std::vector<bool> isContradicted(topology.triangleCount());
    for (const Mesh::Section& section : sections) {
        for (Index triangle = section.firstTriangle; triangle < section.firstTriangle + section.triangleCount;
             ++triangle) {
            const auto getNormal = [&](int corner) {
                return data.vertices.normals[data.indices[3 * triangle + corner]];
            };
            const glm::dmat3 corners(getNormal(0), getNormal(1), getNormal(2));
            const glm::dvec3 stored = normalizeOrZero(corners * glm::dvec3(1));
            if (stored == glm::dvec3(0) || std::isnan(stored.x + stored.y + stored.z))
                continue;
            const glm::dvec3 geometric = topology.computeAreaNormal(triangle);
            const double area = glm::length(geometric);
            isContradicted[triangle] = glm::compMax(glm::abs(geometric * corners)) < maxTangentCosine * area;
            PartNormals& sums = parts[topology.partOfTriangle[triangle]];
            sums.area += area;
            sums.agreement += glm::dot(geometric, stored);
            sums.geometric += geometric;
            sums.stored += area * stored;
            sums.hasAlpha |= data.materials[section.material].alphaMode != AlphaMode::Opaque;
        }
    }
    const float modelDiagonal = Bounds::around(topology.points).diagonal();
    for (Index triangle = 0; triangle < topology.triangleCount(); ++triangle) {
        const Index part = topology.partOfTriangle[triangle];
        if (isContradicted[triangle] || std::abs(parts[part].agreement) < minMeanAgreement * parts[part].area)
            isContradicted[triangle] = !mayBeFoliage(parts[part], topology.parts[part], modelDiagonal);
    }
    return isContradicted;
}

} // namespace

void repairNormals(MeshData& data, const Topology& topology, std::span<const Mesh::Section> sections)
{
    Vertices& vertices = data.vertices;
    Indices& indices = data.indices;
    const std::vector<bool> isContradicted = vertices.normals.empty()
                                                 ? std::vector<bool>(topology.triangleCount())
                                                 : findContradictedTriangles(data, topology, sections);
    vertices.normals.resize(vertices.positions.size(), glm::vec3(0));
    if (!std::ranges::contains(isContradicted, true) && std::ranges::all_of(vertices.normals, isUsable))
        return;

    std::vector<Face> faces(topology.triangleCount());
    for (Index triangle = 0; triangle < faces.size(); ++triangle) {
        const glm::dvec3 normal = topology.computeAreaNormal(triangle);
        faces[triangle] = {normalizeOrZero(normal), float(glm::length(normal))};
    }

    Indices start(topology.points.size() + 2, 0), cornersByPoint(indices.size());
    for (const Index point : topology.corners)
        ++start[point + 2];
    std::partial_sum(start.begin(), start.end(), start.begin());
    for (Index corner = 0; corner < indices.size(); ++corner)
        cornersByPoint[start[topology.corners[corner] + 1]++] = corner;

    Indices sources;
    std::vector<glm::vec3> normals;
    for (Index point = 0; point < topology.points.size(); ++point) {
        const std::span<const Index> corners(cornersByPoint.data() + start[point], start[point + 1] - start[point]);
        const std::size_t firstAtPoint = sources.size();
        for (const Index corner : corners) {
            const Index source = indices[corner];
            const glm::vec3 given = vertices.normals[source];
            const glm::vec3 normal =
                isUsable(given) && !isContradicted[corner / 3] ? given : smoothNormal(faces, corners, corner);
            std::size_t vertex = std::max(firstAtPoint + maxNeighbours, sources.size()) - maxNeighbours;
            while (vertex < sources.size() && (sources[vertex] != source || normals[vertex] != normal))
                ++vertex;
            if (vertex == sources.size()) {
                sources.push_back(source);
                normals.push_back(normal);
            }
            indices[corner] = Index(vertex);
        }
    }
    vertices = vertices.select(sources);
    vertices.normals = std::move(normals);
}

} // namespace shadowlab
