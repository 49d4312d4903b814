#pragma once

#include "renderer/techniques/common/Technique.h"

namespace shadowlab {

/// The technique's plan with no mistake, and with what all techniques share: the sky before it, translucent surfaces
/// and open edges after it, and the user's own code.
FramePlan planWithoutMistake(const Technique& technique, const RenderContext& context);

} // namespace shadowlab
