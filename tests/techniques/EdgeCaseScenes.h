#pragma once

#include "renderer/scene/Scene.h"

#include <map>

namespace shadowlab::test {

/// By name, scenes in which a frustum is hard to fit or a volume is hard to end.
const std::map<QString, Scene>& getEdgeCaseScenes();

} // namespace shadowlab::test
