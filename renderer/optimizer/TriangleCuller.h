#pragma once

#include "renderer/frame/Pass.h"
#include "renderer/optimizer/TriangleSelection.h"

namespace shadowlab {

/// Removes the triangles of a pass that cannot reach a pixel. A software driver sets up every triangle on one core, and
/// most triangles of a large model face away or fall between pixel centres, so this is its largest saving.
/// The image is the same, with one exception: on a solid's very outline a slope-scaled bias can push a front face
/// behind a back face, which is culled all the same.
class TriangleCuller {
public:
    /// Returns nothing if the pass should be drawn as it is.
    std::optional<Pass> cull(const Pass& pass);
    /// Frees the selections that were not used since the last call.
    void dropUnused();

private:
    struct Entry {
        TriangleQuery query;
        SharedIndices selected;
        bool isUsed = true;
    };

    /// Nothing if the draw call should stay as it is, and null if none of its triangles is visible.
    std::optional<SharedIndices> select(const Pass& pass, const DrawCall& draw);

    /// By the last column of their transform, which tells the copies of one mesh apart.
    std::multimap<std::array<float, 4>, Entry> m_entries;
    SmallTriangleCuller m_projection;
    std::tuple<SharedVertices, glm::mat4, glm::ivec2> m_projected; ///< What m_projection holds.
};

} // namespace shadowlab
