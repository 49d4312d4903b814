#include "renderer/optimizer/TriangleSelection.h"

#include "renderer/core/Parallel.h"

namespace shadowlab {
namespace {

constexpr std::size_t triangleBatchSize = SmallTriangleCuller::batchSize;

/// A boundary loop that faces the eye, so that the back faces of its part can show through it.
struct Opening {
    Bounds pixels;
    std::optional<Index> part;
};

std::vector<Opening> findOpenings(const Mesh& mesh, glm::dvec4 eye, const SmallTriangleCuller& projection)
{
    std::vector<Opening> openings;
    for (const BoundaryLoop& loop : mesh.boundaryLoops) {
        const glm::dvec3 toEye = glm::dvec3(eye) - glm::dvec3(loop.centre) * eye.w;
        const auto facesEye = [&](const auto& edge) {
            return glm::dot(areaNormal(loop.centre, edge[1], edge[0]), toEye) >= 0;
        };
        if (std::ranges::none_of(loop.edges, facesEye))
            continue;
        Bounds pixels;
        for (const auto& [from, to] : loop.edges)
            pixels.add({projection.projectToPixel(from), 0});
        const float margin = 1 + projection.margin(); // A simplified mesh's loop lies a little off its original's.
        openings.push_back({{pixels.min - margin, pixels.max + margin}, loop.part});
    }
    return openings;
}

/// Moves the back faces that may show through an opening to the start of the span, and returns them.
std::span<Index> keepBehindOpenings(std::span<Index> backFaces, const Mesh& mesh, const std::vector<Opening>& openings,
                                    const SmallTriangleCuller& projection)
{
    std::size_t keptCount = 0;
    for (const Opening& opening : openings) {
        const auto isBehind = [&](Index triangle) {
            return !opening.part || opening.part == mesh.topology.partOfTriangle[triangle];
        };
        const std::span<Index> overlapping = projection.partitionOverlapping(
            backFaces.subspan(keptCount), mesh.indices->get().data(), opening.pixels.min, opening.pixels.max);
        keptCount += overlapping.size() - std::ranges::partition(overlapping, isBehind).size();
    }
    return backFaces.first(keptCount);
}

/// One batch of triangles, by their indices in the mesh.
struct ClassifiedTriangles {
    std::array<Index, triangleBatchSize> fronts, backs;
    std::size_t frontCount = 0, backCount = 0;

    ClassifiedTriangles(const TriangleQuery& query, Index first, Index count)
    {
        if (!query.mesh) {
            frontCount = count;
            std::iota(fronts.begin(), fronts.begin() + count, first);
            return;
        }
        // A loop of its own, which the compiler can vectorize.
        const glm::vec4 eye = query.eye;
        const glm::vec4* planes = &query.mesh->planes[first];
        std::array<Index, triangleBatchSize> isFront;
        for (std::size_t i = 0; i < count; ++i)
            isFront[i] = glm::dot(planes[i], eye) >= 0;
        // Branchless: every triangle is written to each list, which then advances or not.
        std::size_t front = 0;
        for (std::size_t i = 0; i < count; ++i) {
            fronts[front] = backs[i - front] = Index(first + i);
            front += isFront[i];
        }
        frontCount = front;
        backCount = count - front;
    }
};

SharedIndices concatenate(const std::vector<Indices>& lists)
{
    Indices all;
    for (const Indices& list : lists)
        all.append_range(list);
    return all.empty() ? nullptr : std::make_shared<Lazy<Indices>>(std::move(all));
}

} // namespace

SharedIndices selectTriangles(const TriangleQuery& query, const SmallTriangleCuller& projection)
{
    const Index* indices = query.indices->get().data();
    const std::vector<Opening> openings =
        query.cullsBackFaces ? findOpenings(*query.mesh, query.eye, projection) : std::vector<Opening>();

    // The front faces of each batch, and then the back faces of each.
    const std::size_t batchCount = SmallTriangleCuller::getBatchCount(query.count / 3);
    std::vector<Indices> visible(2 * batchCount);
    parallelFor(batchCount, [&](std::size_t batch) {
        const auto first = Index(query.first / 3 + batch * triangleBatchSize);
        ClassifiedTriangles triangles(query, first,
                                      std::min(Index(triangleBatchSize), (query.first + query.count) / 3 - first));

        std::span<Index> backs = std::span(triangles.backs).first(triangles.backCount);
        if (query.cullsBackFaces)
            backs = keepBehindOpenings(backs, *query.mesh, openings, projection);

        visible[batch] = projection.selectCovering(std::span(triangles.fronts).first(triangles.frontCount), indices);
        visible[batchCount + batch] = projection.selectCovering(backs, indices);
    });
    return concatenate(visible);
}

} // namespace shadowlab
