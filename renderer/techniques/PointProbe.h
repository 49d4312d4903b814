#pragma once

#include "renderer/analysis/CrossSection.h"
#include "renderer/analysis/ExecutedFrame.h"

namespace shadowlab {

/// Explains the point that the frame's state has pinned, with the help of its technique.
Probe probePoint(const ExecutedFrame& frame);

/// The scene must have a light.
CrossSection buildCrossSection(const ExecutedFrame& frame, const Probe& probe);

} // namespace shadowlab
