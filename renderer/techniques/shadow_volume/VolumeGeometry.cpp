#include "renderer/techniques/shadow_volume/VolumeGeometry.h"

#include "renderer/techniques/shadow_volume/FastSilhouette.h"

namespace shadowlab {
namespace {

// A welded point's two vertices in `volumeVertices`.

Index getOriginalVertex(Index point)
{
    return 2 * point;
}

Index getExtrudedVertex(Index point)
{
    return 2 * point + 1;
}

Indices buildSides(const std::vector<SilhouetteEdge>& silhouette)
{
    Indices indices;
    indices.reserve(6 * silhouette.size());
    for (const auto& [a, b, count] : silhouette)
        for (Index i = 0; i < count; ++i)
            indices.append_range(std::array{getOriginalVertex(b), getOriginalVertex(a), getExtrudedVertex(a),
                                            getOriginalVertex(b), getExtrudedVertex(a), getExtrudedVertex(b)});
    return indices;
}

Indices buildCap(const Topology& topology, const std::vector<TriangleWeight>& weights, bool isDarkCap)
{
    Indices indices;
    for (Index triangle = 0; triangle < topology.triangleCount(); ++triangle) {
        if (weights[triangle] == 0)
            continue;
        const bool isReversed = (weights[triangle] < 0) != isDarkCap;
        for (const int corner : {0, isReversed ? 2 : 1, isReversed ? 1 : 2})
            indices.push_back(
                (isDarkCap ? getExtrudedVertex : getOriginalVertex)(topology.corners[3 * triangle + corner]));
    }
    return indices;
}

} // namespace

VolumeGeometry VolumeGeometry::build(const SharedMesh& mesh, glm::vec4 light, SilhouetteRule rule)
{
    const auto weights = std::make_shared<const std::vector<TriangleWeight>>(classifyTriangles(*mesh, light, rule));
    const auto silhouette =
        std::make_shared<const std::vector<SilhouetteEdge>>(findSilhouetteEdgesFast(mesh->topology, *weights, rule));
    const auto sides = std::make_shared<const Lazy<Indices>>(buildSides(*silhouette));
    // Z-pass seldom draws the caps, so they are built only when they are read.
    const auto deferCap = [&](bool isDarkCap) {
        return lazily([=] { return buildCap(mesh->topology, *weights, isDarkCap); });
    };
    return {.silhouette = silhouette,
            .sides = sides,
            .lightCap = deferCap(false),
            .darkCap = deferCap(true),
            .sideCount = Index(sides->get().size() / 6),
            .capTriangleCount = Index(weights->size() - std::ranges::count(*weights, TriangleWeight(0)))};
}

} // namespace shadowlab
