#pragma once

#include "renderer/analysis/ExecutedFrame.h"
#include "renderer/analysis/Probe.h"

namespace shadowlab {

/// Names the limit of shadow volumes that makes the probed pixel wrong.
std::optional<Diagnosis> diagnoseShadowVolumes(const ExecutedFrame& frame, const Probe& probe, const Hit&);

} // namespace shadowlab
