#include "renderer/scene/MeshLayers.h"

#include "renderer/scene/ModelLayout.h"
#include "renderer/scene/TextureAlpha.h"

#include <algorithm>
#include <map>

namespace shadowlab {
namespace {

/// What a triangle's fragments can be. Neither, if it is invisible.
struct Coverage {
    bool hasOpaque = true, hasTranslucent = false;
};

AlphaRange computeAlphaRange(const MeshData& data, Index triangle, float opacity, const AlphaRangeGrid& grid)
{
    const Vertices& vertices = data.vertices;
    AlphaRange vertexAlpha;
    Bounds uvs;
    for (const Index vertex : std::span(data.indices).subspan(3 * std::size_t(triangle), 3)) {
        const float alpha = opacity * (vertices.colors.empty() ? 1 : float(vertices.colors[vertex].a) / 255);
        vertexAlpha.add({alpha, alpha});
        if (!vertices.uvs.empty())
            uvs.add({vertices.uvs[vertex], 0});
    }
    return uvs.empty() ? vertexAlpha : vertexAlpha * grid.getRange(uvs.min, uvs.max);
}

/// Also makes each material opaque whose alpha test would never discard a fragment.
std::vector<Coverage> classifyCoverage(MeshData& data)
{
    std::vector<Coverage> coverages(data.materialOfTriangle.size());
    std::vector<bool> needsAlpha(data.materials.size(), false);
    std::map<std::tuple<SharedImage, Wrap, Wrap>, AlphaRangeGrid> grids;
    for (Index triangle = 0; triangle < coverages.size(); ++triangle) {
        const Material& material = data.materials[data.materialOfTriangle[triangle]];
        if (material.alphaMode == AlphaMode::Opaque)
            continue;
        const MaterialTexture& texture = material.texture;
        const AlphaRange alpha =
            computeAlphaRange(data, triangle, material.opacity,
                              grids.try_emplace({texture.image, texture.wrapS, texture.wrapT}, texture).first->second);
        const bool isPartlyBelowCutoff = alpha.min < material.getAlphaCutoff();
        coverages[triangle] = {alpha.max >= material.getAlphaCutoff(),
                               material.alphaMode == AlphaMode::Blend && isPartlyBelowCutoff && alpha.max > 0};
        if (isPartlyBelowCutoff)
            needsAlpha[data.materialOfTriangle[triangle]] = true;
    }
    for (std::size_t material = 0; material < needsAlpha.size(); ++material)
        if (!needsAlpha[material])
            data.materials[material].alphaMode = AlphaMode::Opaque;
    return coverages;
}

/// Moves a sky dome's triangles from `mesh` into its backdrop layer.
void separateBackdrop(Mesh& mesh)
{
    const std::optional<Index> part = findBackdropPart(mesh);
    if (!part)
        return;
    MeshData foreground = extractMeshData(mesh), backdrop = foreground;
    backdrop.keepTriangles([&](Index triangle) { return mesh.topology.partOfTriangle[triangle] == *part; });
    foreground.keepTriangles([&](Index triangle) { return mesh.topology.partOfTriangle[triangle] != *part; });
    const Mesh::Repairs repairs = mesh.repairs;
    mesh = std::move(*buildMesh(std::move(foreground)));
    mesh.repairs = repairs;
    mesh.backdrop = buildMesh(std::move(backdrop));
}

} // namespace

MeshData extractMeshData(const Mesh& mesh)
{
    MeshData data{mesh.vertices->get(), mesh.indices->get(), {}, mesh.materials, mesh.origin, mesh.notes, mesh.setup};
    for (const Mesh::Section& section : mesh.sections)
        data.materialOfTriangle.insert(data.materialOfTriangle.end(), section.triangleCount, section.material);
    return data;
}

std::shared_ptr<Mesh> buildLayeredMesh(MeshData data, const Progress& progress)
{
    data.materialOfTriangle.resize(data.indices.size() / 3, 0);
    const std::vector<Coverage> coverages = classifyCoverage(data);

    SharedMesh translucent;
    if (std::ranges::any_of(coverages, &Coverage::hasTranslucent)) {
        MeshData layer = data;
        layer.keepTriangles([&](Index triangle) { return coverages[triangle].hasTranslucent; });
        translucent = buildMesh(std::move(layer));
    }
    const Index nonOpaqueCount = data.keepTriangles([&](Index triangle) { return coverages[triangle].hasOpaque; });

    std::shared_ptr<Mesh> mesh = buildMesh(std::move(data), progress);
    separateBackdrop(*mesh);
    mesh->repairs.nonOpaqueTriangles = nonOpaqueCount;
    if (translucent && translucent->triangleCount() > 0) {
        mesh->translucent = translucent;
        mesh->bounds.add(translucent->bounds);
        mesh->hull.append_range(translucent->hull);
    }
    return mesh;
}

} // namespace shadowlab
