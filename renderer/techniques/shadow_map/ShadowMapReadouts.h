#pragma once

#include "renderer/frame/FramePlan.h"

namespace shadowlab {

// What a student is told of a shadow map. None of it changes a shadow.

/// The chain of spaces from a fragment to its texel, with each matrix, and then the cascades if there are any.
std::vector<Readout> describeCoordinateSpaces(const RenderContext& context, const ShadowMap& map);

/// What was chosen for this map, and what it cannot show.
QStringList describeMapChoices(const RenderContext& context, const Light& light, const ShadowMap& map);

} // namespace shadowlab
