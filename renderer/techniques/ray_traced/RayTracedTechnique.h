#pragma once

#include "renderer/techniques/common/Technique.h"

namespace shadowlab {

Technique makeRayTracedTechnique();

} // namespace shadowlab
