#pragma once

#include "renderer/scene/Settings.h"

namespace shadowlab {

enum class PlanarProjection { Exact, Parallel };

namespace setting {
extern const Setting<PlanarProjection> planarProjection;
extern const Setting<bool> planarOffset, planarOnce, planarTrim, planarClip;
} // namespace setting

} // namespace shadowlab
