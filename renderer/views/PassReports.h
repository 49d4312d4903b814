#pragma once

#include "renderer/frame/PassExecutor.h"
#include "renderer/frame/RenderContext.h"

namespace shadowlab {

/// `state` without its current pass and its probe point, neither of which changes its passes.
SceneState makeUnsteppedState(const SceneState& state);

/// Runs and measures a frame's passes one at a time. The reports are cached until the state or the size changes.
class PassReporter {
public:
    /// Returns one report for each pass of the plan, regardless of `state.pass`.
    std::vector<PassCost> report(PassExecutor& executor, Caches& caches, const SceneState& state, glm::ivec2 size);

private:
    SceneState m_state;
    glm::ivec2 m_size{0};
    std::vector<PassCost> m_reports;
};

} // namespace shadowlab
