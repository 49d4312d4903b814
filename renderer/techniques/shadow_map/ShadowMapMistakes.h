#pragma once

#include "renderer/techniques/common/Mistake.h"

namespace shadowlab {

std::vector<Mistake> listShadowMapMistakes();

} // namespace shadowlab
