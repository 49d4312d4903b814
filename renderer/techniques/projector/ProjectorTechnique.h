#pragma once

#include "renderer/techniques/common/Technique.h"

namespace shadowlab {

Technique makeProjectorTechnique();

} // namespace shadowlab
