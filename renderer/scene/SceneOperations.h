#pragma once

#include "renderer/scene/Scene.h"

namespace shadowlab {

/// The height of the highest horizontal plane below the top of `object`, or 0 if there is no plane.
double findGroundHeight(const Scene& scene, const Object& object);

/// A new object, scaled to suit `scene`, at a free position on the ground.
Object makePositionedObject(const Scene& scene, const MeshSource& source);
/// A copy of `object`, offset along z so that the two do not overlap.
Object makeDuplicateObject(const Object& object);

/// Applies `change` to the object's rotation or scale, and keeps the position of its centre.
void transformAboutCentre(Object& object, const std::function<void(Object&)>& change);
/// Rotates `object` about the vertical axis.
void turn(Object& object, double degrees);
/// Rotates by −90° about X, which converts Z-up to Y-up, and keeps the height of the lowest point.
void rotateUpright(Object& object);

/// The source with the winding of its triangles reversed.
MeshSource flipped(const MeshSource& source);
/// The object's own mesh, simplified to about this many triangles.
MeshSource makeSimplifiedShadowModel(const Object& object, Index triangles);

/// Gives every object that uses this model's file the new mesh.
void replaceModel(Scene& scene, const MeshSource& model);

bool hasMotion(const Scene& scene);

} // namespace shadowlab
