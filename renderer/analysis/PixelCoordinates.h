#pragma once

#include "renderer/rays/RayScene.h"

namespace shadowlab {

/// Converts between a top-left origin (the user's) and a bottom-left origin (OpenGL's).
inline glm::ivec2 flipRow(glm::ivec2 pixel, glm::ivec2 size)
{
    return {pixel.x, size.y - 1 - pixel.y};
}

/// The primary ray through the centre of `pixel` (top-left origin) plus `offset`.
Segment makePixelRay(const ViewProjection& camera, glm::ivec2 size, glm::ivec2 pixel, glm::vec2 offset = {});

/// The point for SceneState::probe: the surface at the pixel's centre, or a point in the sky if there is none.
/// The pixel is counted from the top left, and projectToPixel() gives it back.
glm::vec3 unprojectPixel(RayTracer& tracer, const Scene& scene, glm::ivec2 size, glm::ivec2 pixel);

/// std::nullopt if the point is outside the camera's frustum.
std::optional<glm::ivec2> projectToPixel(const ViewProjection& camera, glm::ivec2 size, glm::vec3 pin);

} // namespace shadowlab
