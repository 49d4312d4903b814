#pragma once

#include "renderer/analysis/ExecutedFrame.h"
#include "renderer/analysis/Probe.h"

namespace shadowlab {

/// Fills in which pixel shows the probe's pin, and the surface that wins the depth test there.
/// Returns a pass that draws that fragment alone, for further queries, or nothing if no pixel shows the probe point.
std::optional<Pass> locateFragment(const ExecutedFrame& frame, Probe& probe);

Occluder makeOccluder(const ExecutedFrame& frame, const Hit& hit);

} // namespace shadowlab
