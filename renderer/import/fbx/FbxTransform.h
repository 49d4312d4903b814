#pragma once

#include "renderer/import/fbx/FbxObject.h"

namespace shadowlab {

/// The transform of an FBX node. The scale is kept apart, because a child may inherit it in three different ways.
struct FbxTransform {
    glm::dmat4 rootFromUnscaledNode{1};
    glm::dvec3 scale{1};
    glm::dvec3 inheritedScale{1}; ///< The factor of `scale` that comes from the node's ancestors.

    glm::dmat4 getMatrix() const;
};

/// Evaluates the pivots, offsets, rotation order and inheritance type of `model`.
FbxTransform computeFbxTransform(const FbxObject& model, const FbxTransform& parent);

/// The transform that applies to the geometry of `model` and not to its children.
glm::dmat4 computeFbxGeometricTransform(const FbxObject& model);

} // namespace shadowlab
