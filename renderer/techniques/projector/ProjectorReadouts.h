#pragma once

#include "renderer/scene/Polygon.h"
#include "renderer/techniques/projector/Projector.h"

namespace shadowlab {

/// Adds what a student is told: how the two methods differ, the matrices, and the slices for the overview.
void addProjectorReadouts(FramePlan& plan, const Projector& projector, const std::vector<Polygon>& slices);

} // namespace shadowlab
