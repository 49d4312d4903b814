#pragma once

#include "renderer/rays/RayScene.h"

namespace shadowlab {

struct InteriorView {
    Camera camera; ///< Its clipping planes are not set.
    Light light;
};

/// If the scene's only object is a room, a corridor or a courtyard within `bounds`: a camera inside it or at its open
/// side, and a light inside it.
std::optional<InteriorView> findInteriorView(const Scene& scene, const Bounds& bounds, RayTracer& tracer);

/// Whether `point` sees only the backs of triangles, as it does inside a solid.
bool isInsideSolid(const Scene& scene, glm::vec3 point, RayTracer& tracer);

} // namespace shadowlab
