#pragma once

#include "renderer/techniques/shadow_map/ShadowMap.h"

namespace shadowlab {

/// Draws the scene from the camera with one light, through the filter of its shadow map.
Pass buildLookupPass(const RenderContext& context, std::size_t lightIndex, const ShadowMap& map);

/// No texel farther than this many from a fragment's own affects its visibility.
float getFilterRadius(const RenderContext& context, const Light& light, const ShadowMap& map);

/// For a variance shadow map: its depths become moments, which are blurred horizontally and then vertically.
/// Other maps have no such passes.
Passes buildMomentPasses(const RenderContext& context, const ShadowMap& map);

/// Sets what moments.glsl needs to read or write the images that those passes draw.
void bindMomentEncoding(Pass& pass, const RenderContext& context, const ShadowMap& map);
/// Sets what map_face.glsl needs.
void bindFace(Pass& pass, const glm::mat4& viewFromWorld, int face);

} // namespace shadowlab
