#pragma once

#include "renderer/frame/Pass.h"

namespace shadowlab {

/// Draws all slices of the volumetric lighting in one draw call, and composites only the pixels that they cover.
/// Returns whether it changed the passes.
bool mergeVolumetricSlices(Passes& passes);

} // namespace shadowlab
