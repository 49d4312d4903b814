#pragma once

#include "renderer/scene/Polygon.h"
#include "renderer/techniques/shadow_map/LightFrustum.h"

namespace shadowlab {

/// Planes that face the camera and cut the beam at even steps, from far to near. Each is trimmed to the beam and
/// to what is above the floor, and so may be empty.
std::vector<Polygon> sliceBeam(const LightFrustum& beam, const ViewProjection& camera, float floor, int planes);

} // namespace shadowlab
