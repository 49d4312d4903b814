#pragma once

#include "renderer/analysis/Probe.h"
#include "renderer/techniques/shadow_map/ShadowMapSimulator.h"

namespace shadowlab {

/// Names the artefact of shadow mapping that makes the probed pixel wrong or dimmed, and finds settings that remove it.
std::optional<Diagnosis> diagnoseShadowMap(const ExecutedFrame& frame, const Probe& probe, const Hit& surface,
                                           const ShadowMapUsage& usage);

} // namespace shadowlab
