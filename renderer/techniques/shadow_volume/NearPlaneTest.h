#pragma once

#include "renderer/techniques/shadow_volume/ShadowVolumes.h"

namespace shadowlab {

/// Returns a volume that intersects the near plane, which makes z-pass miscount, or null.
const ShadowVolume* findVolumeOverNearPlane(const ShadowVolumes& volumes, const ViewProjection& camera);

} // namespace shadowlab
