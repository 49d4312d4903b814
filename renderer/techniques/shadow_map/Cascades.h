#pragma once

#include "renderer/techniques/shadow_map/LightFrustum.h"

namespace shadowlab {

/// The colour of each cascade, from the nearest outwards.
inline constexpr std::array<glm::vec3, 4> cascadeTints{
    {{1, 0.45f, 0.4f}, {0.45f, 1, 0.45f}, {0.45f, 0.6f, 1}, {1, 0.9f, 0.35f}}};

/// Refits a frustum that holds all the casters to the camera's view, in one slice or several, if the settings call for
/// that.
void splitIntoCascades(LightFrustum& frustum, const RenderContext& context, const Light& light);

/// The cascade that a point reads, as map_cascades.glsl chooses it.
int selectCascade(const LightFrustum& frustum, glm::vec3 world);

/// For map_cascades.glsl.
Uniforms getCascadeUniforms(const LightFrustum& frustum);

} // namespace shadowlab
