#pragma once

#include "renderer/scene/Mesh.h"

namespace shadowlab {

/// What a model's connected parts are, as judged from their sizes and positions. All is in the mesh's own space.
struct ModelLayout {
    Bounds subject;           ///< What to frame: neither stray parts nor a ground that dwarfs the rest.
    Index strayPartCount = 0; ///< Small parts that are far from all the others.
    bool hasGround = false;   ///< Such a ground was left out of `subject`.
};

ModelLayout analyzeLayout(const Mesh& mesh);

/// The part that is a sky dome or a sky box round all the others.
std::optional<Index> findBackdropPart(const Mesh& mesh);

/// The area of the triangles within 15° of horizontal whose centroid's height is from `minY` to `maxY`.
double computeHorizontalArea(const Mesh& mesh, float minY, float maxY, std::optional<Index> part = {});

} // namespace shadowlab
