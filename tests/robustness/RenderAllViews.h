#pragma once

#include "tests/support/RenderFixture.h"

namespace shadowlab::test {

/// All that the window can show of a state at once: every view, the probe of the middle pixel and the cross-section.
Frame drawEveryView(RenderFixture& fixture, SceneState state, glm::ivec2 size, const RenderOptions& extras = {});

/// Lists each view with no image, and each NaN in a shader's input or in a text.
QStringList findFrameErrors(const Frame& frame);

} // namespace shadowlab::test
