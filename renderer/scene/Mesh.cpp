#include "renderer/scene/Mesh.h"

#include "renderer/scene/ConvexHull.h"
#include "renderer/scene/Normals.h"
#include "renderer/scene/Terminator.h"
#include "renderer/scene/Weld.h"

#include <glm/gtx/component_wise.hpp>
#include <meshoptimizer.h>

#include <algorithm>
#include <ranges>

namespace shadowlab {
namespace {

/// Gathers `perTriangle` consecutive elements of `values` for each of `triangles`.
Indices selectTriangles(const Indices& values, const Indices& triangles, int perTriangle)
{
    Indices chosen;
    chosen.reserve(triangles.size() * perTriangle);
    for (const Index triangle : triangles)
        for (int i = 0; i < perTriangle; ++i)
            chosen.push_back(values[triangle * perTriangle + i]);
    return chosen;
}

/// `shouldKeep` is given a triangle's three vertex indices. Returns how many triangles were dropped.
Index keepTrianglesByVertices(MeshData& data, const auto& shouldKeep)
{
    return data.keepTriangles([&](Index triangle) {
        return shouldKeep(data.indices[3 * triangle], data.indices[3 * triangle + 1], data.indices[3 * triangle + 2]);
    });
}

/// Whether the corners are collinear, to within the rounding of their coordinates.
bool hasZeroArea(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c)
{
    const double rounding = 1e-7 * glm::compMax(glm::max(glm::abs(a), glm::max(glm::abs(b), glm::abs(c))));
    const double squaredLength = std::max(glm::dot(b - a, b - a), glm::dot(c - a, c - a));
    const glm::dvec3 normal = areaNormal(a, b, c);
    return glm::dot(normal, normal) <= rounding * rounding * squaredLength;
}

/// Drops the zero-area triangles that would widen the bounds, and with them the weld tolerance.
void dropOutlyingDegenerates(MeshData& data)
{
    const std::vector<glm::vec3>& positions = data.vertices.positions;
    // A triangle within the bounds so far cannot widen them, so its area need not be computed.
    Bounds bounds;
    bool hasOutliers = false;
    for (std::size_t first = 0; first < data.indices.size(); first += 3) {
        const glm::vec3 a = positions[data.indices[first]], b = positions[data.indices[first + 1]],
                        c = positions[data.indices[first + 2]];
        Bounds widened = bounds;
        widened.add(Bounds{glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))});
        if (widened.min == bounds.min && widened.max == bounds.max)
            continue;
        if (hasZeroArea(a, b, c))
            hasOutliers = true;
        else
            bounds = widened;
    }
    if (hasOutliers)
        keepTrianglesByVertices(data, [&](auto... vertex) { return (bounds.contains(positions[vertex]) && ...); });
}

/// A zero-area triangle that closes a T-junction has a neighbour on each edge. The others only make false edges.
void dropLooseDegenerates(MeshData& data, Topology& topology)
{
    std::vector<bool> isDropped(topology.triangleCount(), false);
    const auto markIfDegenerate = [&](Index triangle) {
        isDropped[triangle] =
            hasZeroArea(topology.corner(triangle, 0), topology.corner(triangle, 1), topology.corner(triangle, 2));
    };
    for (const Topology::Edge& edge : topology.edges)
        if (topology.isOpen(edge))
            markIfDegenerate(edge.forward);
    for (const Topology::NonManifoldEdge& edge : topology.irregularEdges)
        if (edge.uses.size() > 2)
            for (const Topology::EdgeUse use : edge.uses)
                markIfDegenerate(use.triangle);

    Indices kept;
    for (Index triangle = 0; triangle < isDropped.size(); ++triangle)
        if (!isDropped[triangle])
            kept.push_back(triangle);
    if (kept.size() == isDropped.size())
        return;
    data.keepTriangles([&](Index triangle) { return !isDropped[triangle]; });
    topology.corners = selectTriangles(topology.corners, kept, 3);
    topology.findEdges();
}

/// Returns how many triangles were flipped.
Index orientTriangles(MeshData& data, Topology& topology)
{
    std::vector<bool> isSingleSided(topology.triangleCount());
    for (Index triangle = 0; triangle < isSingleSided.size(); ++triangle)
        isSingleSided[triangle] = data.materials[data.materialOfTriangle[triangle]].isSingleSided;
    const std::vector<bool> isFlipped = topology.findAndOrientParts(isSingleSided);
    for (Index triangle = 0; triangle < isFlipped.size(); ++triangle)
        if (isFlipped[triangle])
            std::swap(data.indices[3 * triangle + 1], data.indices[3 * triangle + 2]);
    return Index(std::count(isFlipped.begin(), isFlipped.end(), true));
}

/// Renumbers `indices` in the order of first use, and returns the old number of each new one.
Indices renumberByFirstUse(Indices& indices, std::size_t count)
{
    constexpr Index unused = ~Index(0);
    Indices newOfOld(count, unused), oldOfNew;
    for (Index& index : indices) {
        if (newOfOld[index] == unused) {
            newOfOld[index] = Index(oldOfNew.size());
            oldOfNew.push_back(index);
        }
        index = newOfOld[index];
    }
    return oldOfNew;
}

void dropUnusedVertices(MeshData& data)
{
    data.vertices = data.vertices.select(renumberByFirstUse(data.indices, data.vertices.positions.size()));
}

/// Moves the vertices onto their welded points, so that the surface and its shadow volume meet without a crack.
Topology weldTriangles(MeshData& data)
{
    Weld welded = weld(data.vertices.positions);
    const Indices& pointIndices = welded.pointOfVertex;
    for (std::size_t vertex = 0; vertex < pointIndices.size(); ++vertex)
        data.vertices.positions[vertex] = welded.points[pointIndices[vertex]];
    keepTrianglesByVertices(data, [&](Index a, Index b, Index c) {
        return pointIndices[a] != pointIndices[b] && pointIndices[b] != pointIndices[c] &&
               pointIndices[c] != pointIndices[a];
    });
    return {.points = std::move(welded.points), .corners = selectTriangles(pointIndices, data.indices, 1)};
}

/// Reorders a section's `triangles` for the post-transform vertex cache.
void orderForVertexCache(std::span<Index> triangles, const Indices& corners, Indices& localPointIndices)
{
    // meshoptimizer returns indices and not an order, so each result is found again by its corners.
    constexpr Index none = ~Index(0);
    Indices local, points;
    for (const Index triangle : triangles) {
        for (int i = 0; i < 3; ++i) {
            const Index point = corners[3 * triangle + i];
            if (localPointIndices[point] == none) {
                localPointIndices[point] = Index(points.size());
                points.push_back(point);
            }
            local.push_back(localPointIndices[point]);
        }
    }
    for (const Index point : points)
        localPointIndices[point] = none;

    Indices ordered(local.size());
    meshopt_optimizeVertexCacheFifo(ordered.data(), local.data(), local.size(), points.size(), 32);

    Indices firstStartingAt(points.size(), none), next(triangles.size());
    for (auto i = Index(triangles.size()); i-- > 0;)
        next[i] = std::exchange(firstStartingAt[local[3 * i]], i);
    const Indices before(triangles.begin(), triangles.end());
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        Index* link = &firstStartingAt[ordered[3 * i]];
        while (local[3 * *link + 1] != ordered[3 * i + 1] || local[3 * *link + 2] != ordered[3 * i + 2])
            link = &next[*link];
        triangles[i] = before[*link];
        *link = next[*link];
    }
}

std::vector<Mesh::Section> sortIntoSections(MeshData& data, Topology& topology)
{
    std::vector<bool> solid(std::from_range, topology.parts | std::views::transform(&Topology::Part::isSolid));
    for (Index triangle = 0; triangle < topology.triangleCount(); ++triangle)
        if (data.materials[data.materialOfTriangle[triangle]].hasCutouts())
            solid[topology.partOfTriangle[triangle]] = false;

    std::vector<Indices> groups(2 * data.materials.size());
    for (Index triangle = 0; triangle < topology.triangleCount(); ++triangle)
        groups[2 * data.materialOfTriangle[triangle] + solid[topology.partOfTriangle[triangle]]].push_back(triangle);

    std::vector<Mesh::Section> sections;
    Indices order, scratch(topology.points.size(), ~Index(0));
    for (Index group = 0; group < groups.size(); ++group) {
        if (groups[group].empty())
            continue;
        orderForVertexCache(groups[group], topology.corners, scratch);
        sections.push_back({Index(order.size()), Index(groups[group].size()), group / 2, group % 2 == 1});
        for (const Index triangle : groups[group])
            sections.back().bounds.add(topology.parts[topology.partOfTriangle[triangle]].bounds);
        order.append_range(groups[group]);
    }
    data.indices = selectTriangles(data.indices, order, 3);
    topology.corners = selectTriangles(topology.corners, order, 3);
    topology.partOfTriangle = selectTriangles(topology.partOfTriangle, order, 1);

    const Indices used = renumberByFirstUse(topology.corners, topology.points.size());
    topology.points = Vertices{.positions = std::move(topology.points)}.select(used).positions;
    topology.findEdges();
    return sections;
}

Vertices withExtrudedCopies(const std::vector<glm::vec3>& points)
{
    Vertices vertices;
    for (const glm::vec3 point : points) {
        vertices.positions.insert(vertices.positions.end(), {point, point});
        vertices.extruded.insert(vertices.extruded.end(), {0, 1});
    }
    return vertices;
}

} // namespace

Index MeshData::keepTriangles(const std::function<bool(Index)>& shouldKeep)
{
    Indices kept;
    const auto before = Index(indices.size() / 3);
    for (Index triangle = 0; triangle < before; ++triangle)
        if (shouldKeep(triangle))
            kept.push_back(triangle);
    if (kept.size() != before) {
        indices = selectTriangles(indices, kept, 3);
        materialOfTriangle = selectTriangles(materialOfTriangle, kept, 1);
    }
    return before - Index(kept.size());
}

const Mesh::Section& Mesh::findSection(Index triangle) const
{
    return *(std::ranges::upper_bound(sections, triangle, {}, &Section::firstTriangle) - 1);
}

void Mesh::copyLayersFrom(const Mesh& original)
{
    translucent = original.translucent;
    backdrop = original.backdrop;
    bounds = original.bounds;
    hull = original.hull;
    repairs.nonOpaqueTriangles = original.repairs.nonOpaqueTriangles;
}

void deduplicateVertices(MeshData& data)
{
    const std::size_t count = data.vertices.positions.size();
    std::vector<meshopt_Stream> streams;
    Vertices::forEachAttribute([&](auto attribute) {
        if (const auto& values = data.vertices.*attribute; !values.empty())
            streams.push_back({values.data(), sizeof values[0], sizeof values[0]});
    });
    if (!data.indices.empty())
        meshopt_generateShadowIndexBufferMulti(data.indices.data(), data.indices.data(), data.indices.size(), count,
                                               streams.data(), streams.size());
    dropUnusedVertices(data);
}

std::shared_ptr<Mesh> buildMesh(MeshData data, const Progress& progress)
{
    auto mesh = std::make_shared<Mesh>();
    Topology& topology = mesh->topology;

    progress.report("Joining triangles", 0);
    data.materialOfTriangle.resize(data.indices.size() / 3, 0);
    const auto isFinite = [&](Index vertex) {
        const glm::vec3 position = data.vertices.positions[vertex];
        return std::isfinite(position.x + position.y + position.z);
    };
    mesh->repairs.nonFiniteTriangles = keepTrianglesByVertices(
        data, [&](Index a, Index b, Index c) { return isFinite(a) && isFinite(b) && isFinite(c); });
    dropOutlyingDegenerates(data);
    deduplicateVertices(data);
    topology = weldTriangles(data);

    progress.report("Finding edges", 0.3);
    topology.findEdges();
    dropLooseDegenerates(data, topology);
    mesh->repairs.flippedTriangles = orientTriangles(data, topology);

    progress.report("Ordering triangles", 0.5);
    mesh->sections = sortIntoSections(data, topology);
    progress.report("Finding normals", 0.8);
    repairNormals(data, topology, mesh->sections);
    dropUnusedVertices(data);
    data.vertices.terminatorOffsets = computeTerminatorOffsets(data.vertices, data.indices, topology);

    mesh->planes.reserve(topology.triangleCount());
    for (Index triangle = 0; triangle < topology.triangleCount(); ++triangle) {
        const glm::dvec3 normal = normalizeOrZero(topology.computeAreaNormal(triangle));
        mesh->planes.emplace_back(normal, -glm::dot(normal, glm::dvec3(topology.corner(triangle, 0))));
        mesh->repairs.degenerateTriangles += normal == glm::dvec3(0);
    }
    mesh->bounds = Bounds::around(topology.points);
    if (std::ranges::none_of(data.materials,
                             [](const Material& used) { return used.hasCutouts() || used.isSingleSided; }))
        mesh->boundaryLoops = findBoundaryLoops(topology);
    mesh->hull = findHull(topology.points, mesh->bounds);
    mesh->volumeVertices = lazily([points = topology.points] { return withExtrudedCopies(points); });
    mesh->vertices = std::make_shared<Lazy<Vertices>>(std::move(data.vertices));
    mesh->indices = std::make_shared<Lazy<Indices>>(std::move(data.indices));
    mesh->materials = std::move(data.materials);
    mesh->origin = data.origin;
    mesh->notes = std::move(data.notes);
    mesh->setup = std::move(data.setup);
    return mesh;
}

} // namespace shadowlab
