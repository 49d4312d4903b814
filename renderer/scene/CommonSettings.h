#pragma once

#include "renderer/scene/Settings.h"

namespace shadowlab {

/// The settings of every technique.
namespace setting {
extern const Setting<bool> shadows, openEdges, antialiasing, optimizer;
} // namespace setting

} // namespace shadowlab
