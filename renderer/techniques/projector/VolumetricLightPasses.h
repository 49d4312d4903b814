#pragma once

#include "renderer/scene/Polygon.h"
#include "renderer/techniques/projector/Projector.h"

namespace shadowlab {

/// Shows the beam in the air. Each slice takes the slide just as a surface does, and their sum is added to the image.
Passes buildVolumetricPasses(const Projector& projector, const std::vector<Polygon>& slices);

} // namespace shadowlab
