#pragma once

#include "renderer/frame/RenderContext.h"

namespace shadowlab {

/// The pixels of the planes, split by whether the first light's shadows can reach them.
/// The rectangles do not overlap, and together they cover the image.
struct ShadowRegion {
    std::vector<PixelRect> inside, outside;
};

/// `light` is any projection from the light. `margin` widens the casters, in its normalized device coordinates.
/// Returns nothing if the casters are not all in front of the light.
std::optional<ShadowRegion> findShadowRegion(const RenderContext& context, std::span<const DrawCall> planes,
                                             std::span<const DrawCall> casters, const ViewProjection& light,
                                             float margin);

/// Points whose convex hull holds the meshes of these draw calls, transformed by `clipFromWorld`.
std::vector<glm::vec4> getHullPoints(std::span<const DrawCall> draws, const glm::mat4& clipFromWorld);

} // namespace shadowlab
