#include "renderer/scene/Simplify.h"

#include <glm/gtx/component_wise.hpp>
#include <meshoptimizer.h>

#include <algorithm>

namespace shadowlab {
namespace {

/// Simplifies one section. Only its own vertices are passed on, since the simplifier visits all that it is given.
/// `localIndexMap` is scratch space, with an element for each position.
Indices simplifySection(std::span<const Index> indices, const std::vector<glm::vec3>& positions, Indices& localIndexMap,
                        float maxError, bool locksBorder)
{
    Indices usedVertices, localIndices;
    std::vector<glm::vec3> points;
    for (const Index vertex : indices) {
        Index& local = localIndexMap[vertex];
        if (local >= usedVertices.size() || usedVertices[local] != vertex) {
            local = Index(usedVertices.size());
            usedVertices.push_back(vertex);
            points.push_back(positions[vertex]);
        }
        localIndices.push_back(local);
    }

    Indices kept(indices.size());
    const float relativeError = maxError / glm::compMax(Bounds::around(points).size());
    kept.resize(meshopt_simplify(kept.data(), localIndices.data(), localIndices.size(), &points[0].x, points.size(),
                                 sizeof(glm::vec3), 0, relativeError, locksBorder ? meshopt_SimplifyLockBorder : 0,
                                 nullptr));
    for (Index& index : kept)
        index = usedVertices[index];
    return kept;
}

} // namespace

SharedMesh simplified(const Mesh& mesh, Index triangles)
{
    const Topology& full = mesh.topology;
    MeshData data{.vertices = {.positions = full.points}, .indices = full.corners, .origin = mesh.origin};
    if (triangles < full.triangleCount())
        data.indices.resize(meshopt_simplify(data.indices.data(), full.corners.data(), full.corners.size(),
                                             &full.points[0].x, full.points.size(), sizeof(glm::vec3),
                                             3 * std::size_t(triangles), 1, 0, nullptr));
    return buildMesh(std::move(data));
}

SharedMesh simplifyToError(const Mesh& mesh, float maxError)
{
    // Creases in the normals would be seams, which no edge may cross. Flat-shaded models have them everywhere.
    MeshData full{.vertices = mesh.vertices->get(), .indices = mesh.indices->get()};
    full.vertices.normals = {};
    full.vertices.terminatorOffsets = {};
    deduplicateVertices(full);

    MeshData data{.vertices = std::move(full.vertices), .materials = mesh.materials, .origin = mesh.origin};
    Indices localIndexMap(data.vertices.positions.size());
    for (const Mesh::Section& section : mesh.sections) {
        const auto indices =
            std::span(full.indices)
                .subspan(3 * std::size_t(section.firstTriangle), 3 * std::size_t(section.triangleCount));
        data.indices.append_range(
            simplifySection(indices, data.vertices.positions, localIndexMap, maxError, mesh.sections.size() > 1));
        data.materialOfTriangle.resize(data.indices.size() / 3, section.material);
    }

    Mesh result = *buildMesh(std::move(data));
    // Keep the original bounds, so that fitted frusta do not change between levels of detail.
    result.copyLayersFrom(mesh);
    // Thin parts collapse into non-manifold fins but expose no back faces, so keep the original culling data.
    result.boundaryLoops = mesh.boundaryLoops;
    for (BoundaryLoop& loop : result.boundaryLoops)
        loop.part.reset();
    for (Mesh::Section& section : result.sections)
        section.solid = std::ranges::all_of(mesh.sections, &Mesh::Section::solid);
    return std::make_shared<const Mesh>(std::move(result));
}

} // namespace shadowlab
