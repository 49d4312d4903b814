#pragma once

#include "renderer/views/ViewContext.h"

namespace shadowlab {

/// One viewport for each face of `frustum`. A cube map is unfolded into a cross, seen from inside with Y up. The far
/// planes enclose the whole scene.
std::vector<SubViewport> makeSubViewports(const LightFrustum& frustum);
/// The number of columns and rows in that layout.
glm::ivec2 getFaceGridSize(const LightFrustum& frustum);
/// The aspect ratio of the whole layout.
float getLayoutAspect(const LightFrustum& frustum);
PixelRect toRegionPixels(const Region& region, glm::ivec2 size);

/// The scene from the first light, a little wider than its map.
ViewImage renderLightView(ViewContext& viewContext, const ViewRequest& request);

} // namespace shadowlab
