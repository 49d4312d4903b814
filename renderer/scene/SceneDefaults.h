#pragma once

#include "renderer/scene/Scene.h"

namespace shadowlab {

/// Frames `subject` and its shadow from the front and slightly above.
Camera makeDefaultCamera(const Bounds& subject);
/// Lights `subject` from the upper left.
Light makeDefaultLight(const Bounds& subject);

/// A camera that sees the scene, its own camera and its lights from outside.
Camera makeOverviewCamera(const Scene& scene);

} // namespace shadowlab
