#pragma once

#include "renderer/frame/RenderContext.h"

namespace shadowlab {

/// The older way to use the counts: the image starts fully lit, and this darkens one light's shadows.
Pass buildModulationPass(const RenderContext& context, std::size_t lightIndex);

} // namespace shadowlab
