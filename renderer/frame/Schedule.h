#pragma once

#include "renderer/frame/Pass.h"
#include "renderer/scene/SceneState.h"

namespace shadowlab {

/// How many of the passes the cursor has stepped through, or nothing for the whole frame.
std::optional<std::size_t> getStepCount(const Passes& passes, const PassCursor& cursor);

/// The cursor that has stepped through `stepCount` passes. A count beyond the last pass gives the whole frame.
PassCursor makeCursor(const Passes& passes, std::size_t stepCount);

/// The passes to run. For a stepped frame they are the first `stepCount`, with clears for the buffers that those leave
/// untouched. Within a group that accumulates into its own buffer, the pass that composites it follows.
Passes schedulePasses(const Passes& passes, std::optional<std::size_t> stepCount);

} // namespace shadowlab
