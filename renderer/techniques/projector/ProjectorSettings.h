#pragma once

#include "renderer/scene/Settings.h"

namespace shadowlab {

inline constexpr int defaultSliceCount = 48;

namespace setting {
extern const Setting<int> projectorPlanes;
extern const Setting<double> projectorDensity;
extern const Setting<bool> projectorPacked, projectorOcclusion;
} // namespace setting

} // namespace shadowlab
