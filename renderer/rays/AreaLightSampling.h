#pragma once

#include "renderer/rays/RayScene.h"

namespace shadowlab {

/// How many shadow rays a light with a radius gets from each pixel.
inline constexpr int raysPerPenumbra = 64;

/// A range of those rays. Every prefix is distributed over the whole disc.
struct RayRange {
    int first = 0, end = raysPerPenumbra;
};

/// Returns, for each of `hits`, the fraction of the rays in `range` that reach `light`, or 0 where there is no surface.
/// The sample pattern is rotated per pixel, starting at `firstPixel`, to replace banding with noise. A light with no
/// radius uses one ray.
std::vector<float> computeLightVisibility(const RayScene& rays, std::span<const std::optional<Hit>> hits,
                                          const Light& light, glm::ivec2 firstPixel, RayRange range = {});

} // namespace shadowlab
