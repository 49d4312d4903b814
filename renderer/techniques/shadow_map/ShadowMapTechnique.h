#pragma once

#include "renderer/techniques/common/Technique.h"
#include "renderer/techniques/shadow_map/ShadowMap.h"

namespace shadowlab {

Technique makeShadowMapTechnique();

/// Shadow mapping for one light: depth from the light, then the scene from the camera.
Passes buildShadowMapPasses(const RenderContext& context, std::size_t lightIndex, const ShadowMap& map);

} // namespace shadowlab
