#include "renderer/import/report/MeshStatistics.h"

#include <glm/gtc/matrix_transform.hpp>

#include <ranges>
#include <set>

namespace shadowlab {

void MeshStatistics::addInstance(const Mesh& mesh, const glm::dmat4& worldFromModel)
{
    const Topology& topology = mesh.topology;
    triangleCount += mesh.triangleCount() - mesh.repairs.degenerateTriangles + mesh.repairs.nonOpaqueTriangles;
    triangleCount += mesh.backdrop ? mesh.backdrop->triangleCount() : 0;
    flippedTriangleCount += mesh.repairs.flippedTriangles;
    pointCount += qint64(topology.points.size());
    partCount += qint64(topology.parts.size());
    openPartCount += std::ranges::count(topology.parts, false, &Topology::Part::closed);
    openEdgeCount += std::ranges::count_if(topology.edges, [&](const auto& edge) { return topology.isOpen(edge); });
    for (const Topology::NonManifoldEdge& edge : topology.irregularEdges)
        ++(edge.uses.size() > 2 ? nonManifoldEdgeCount : nonOrientableEdgeCount);
    for (const glm::vec3 point : topology.points)
        bounds.add(worldFromModel * glm::dvec4(point, 1));
    if (!mesh.translucent)
        return;
    pointCount += qint64(mesh.translucent->topology.points.size());
    for (const glm::vec3 point : mesh.translucent->topology.points)
        bounds.add(worldFromModel * glm::dvec4(point, 1));
}

void MeshStatistics::addMaterials(const Mesh& mesh)
{
    const auto getUsedMaterials = [](const Mesh* layer) {
        return layer
                   ? std::set<Index>(std::from_range, layer->sections | std::views::transform(&Mesh::Section::material))
                   : std::set<Index>();
    };
    std::set<Index> usedMaterials = getUsedMaterials(&mesh);
    alphaTestedMaterialCount +=
        std::ranges::count_if(usedMaterials, [&](Index material) { return mesh.materials[material].hasCutouts(); });
    singleSidedMaterialCount +=
        std::ranges::count_if(usedMaterials, [&](Index material) { return mesh.materials[material].isSingleSided; });
    translucentMaterialCount += qint64(getUsedMaterials(mesh.translucent.get()).size());
    usedMaterials.merge(getUsedMaterials(mesh.translucent.get()));
    usedMaterials.merge(getUsedMaterials(mesh.backdrop.get()));
    materialCount += qint64(usedMaterials.size());
    hasBackdrop = hasBackdrop || mesh.backdrop;
    hasVertexColors = hasVertexColors || !mesh.vertices->get().colors.empty();
    notes.warnings << mesh.notes.warnings;
    notes.missingTextures << mesh.notes.missingTextures;
    notes.missingTextures.removeDuplicates();
    notes.loadedTextures += mesh.notes.loadedTextures;
}

MeshStatistics MeshStatistics::fromMesh(const Mesh& mesh)
{
    MeshStatistics statistics;
    statistics.addInstance(mesh, glm::translate(glm::dmat4(1), mesh.origin));
    statistics.addMaterials(mesh);
    return statistics;
}

} // namespace shadowlab
