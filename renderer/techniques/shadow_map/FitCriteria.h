#pragma once

#include "renderer/frame/RenderContext.h"

namespace shadowlab {

// What a light's frustum must hold, and whether one map of that size is fine enough for the camera's view.

/// Points whose convex hull holds every caster, or the whole scene if nothing casts.
std::vector<glm::vec3> collectCasterHullPoints(const RenderContext& context);

/// If one caster is a large convex ground, which shadows neither itself nor anything on it: the bounds of the others.
std::optional<Bounds> findCastersOnGround(const Scene& scene, const Light& light);

/// Whether a map that is this wide at the camera's target would have texels of several pixels there.
bool isTooWideForView(const RenderContext& context, const Light& light, float width);

} // namespace shadowlab
