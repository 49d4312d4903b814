#pragma once

#include "renderer/techniques/shadow_volume/ShadowVolumes.h"
#include "renderer/techniques/shadow_volume/VolumeSettings.h"

namespace shadowlab {

// What a student is shown of the volumes. None of it changes a shadow.

/// The four steps of building the volumes, drawn over the image.
Passes buildConstructionOverlayPasses(const RenderContext& context, const ShadowVolumes& volumes, VolumeMethod method);

std::vector<DrawCall> drawTransparentSides(const ShadowVolumes& volumes);

/// The pass that draws the sides over the finished image, if the settings ask for one.
Passes buildVolumeOverlay(const RenderContext& context, const std::vector<ShadowVolumes>& volumesByLight);

/// Why the method was selected, and then what the casters' alpha tests and shadow models mean.
QStringList describeVolumeChoices(const RenderContext& context, std::size_t lightIndex, const ShadowVolumes& volumes,
                                  const QString& methodReason);

} // namespace shadowlab
