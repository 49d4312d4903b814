#pragma once

#include "renderer/techniques/common/Technique.h"

namespace shadowlab {

Technique makePlanarTechnique();

} // namespace shadowlab
