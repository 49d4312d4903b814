#pragma once

#include "renderer/frame/Pass.h"

namespace shadowlab {

/// Gives a draw call's vertex in world space, as its vertex shader computes it. A point at infinity has w = 0.
using VertexTransform = std::function<glm::dvec4(Index vertex)>;

/// For a vertex shader that applies only the model matrix.
VertexTransform makeModelTransform(const Pass& pass, const DrawCall& draw);

/// A triangle that passes close to a pixel's centre. Only the rasterizer can say whether it covers it.
struct NearbyTriangle {
    std::size_t drawIndex; ///< In the pass.
    DrawCall draw;         ///< That draw call, with this one triangle.
    std::array<glm::dvec4, 3> corners;
    glm::dvec4 pointOnRay; ///< Its point on the eye ray, or nearest to that.
};

/// Finds the few triangles near a pixel among millions, in drawing order. `pixel` counts from the bottom left.
std::vector<NearbyTriangle> findTrianglesNear(const Pass& pass, glm::ivec2 pixel,
                                              VertexTransform (*makeTransform)(const Pass&,
                                                                               const DrawCall&) = makeModelTransform);

} // namespace shadowlab
