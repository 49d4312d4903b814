#pragma once

#include "renderer/frame/FramePlan.h"
#include "renderer/frame/RenderContext.h"

namespace shadowlab {

/// Most of a floor lies where no shadow of the first light can reach. This draws it there in one pass with no shadow
/// test, and keeps the technique's own passes to the rest. Returns whether it changed the passes.
bool scissorShadowTest(Passes& passes, const FramePlan& plan, const RenderContext& context);

} // namespace shadowlab
