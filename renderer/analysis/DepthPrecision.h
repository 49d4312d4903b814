#pragma once

#include "renderer/analysis/ExecutedFrame.h"
#include "renderer/analysis/Probe.h"

namespace shadowlab {

/// The distance along the view axis that one step of the camera's 24-bit depth buffer spans at this point.
float getDepthResolution(const ViewProjection& camera, glm::vec3 point);

/// Diagnoses insufficient depth precision if the depth buffer cannot resolve a distance of `gap` at the probed surface,
/// and a farther near plane could. `subject` names the other geometry, as in "another surface".
std::optional<Diagnosis> diagnoseDepthPrecision(const ExecutedFrame& frame, const Probe& probe, float gap,
                                                const QString& subject);

} // namespace shadowlab
