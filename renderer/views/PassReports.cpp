#include "renderer/views/PassReports.h"

#include "renderer/techniques/Techniques.h"

namespace shadowlab {

std::vector<PassCost> PassReporter::report(PassExecutor& executor, Caches& caches, const SceneState& state,
                                           glm::ivec2 size)
{
    const SceneState unsteppedState = makeUnsteppedState(state);
    if (unsteppedState == m_state && size == m_size)
        return m_reports;

    const RenderContext renderContext(unsteppedState, caches, "inspector", size);
    const FramePlan plan = planFrame(renderContext);
    std::vector<PassCost> reports;
    // Repeat the run if it compiled shaders, which invalidates the timings.
    for (std::size_t variantCount = -1;
         std::exchange(variantCount, executor.timedVariantCount()) != executor.timedVariantCount();) {
        reports.clear();
        for (const Pass& pass : plan.passes)
            reports.push_back(executor.measure(pass));
    }
    // Do not cache the reports of a frame that progressive sampling will refine.
    m_state = plan.needsRefinement ? SceneState() : unsteppedState;
    m_size = size;
    return m_reports = reports;
}

SceneState makeUnsteppedState(const SceneState& state)
{
    return {.scene = state.scene,
            .technique = state.technique,
            .settings = state.settings,
            .shaders = state.shaders,
            .passOverride = state.passOverride,
            .hiddenMistake = state.hiddenMistake};
}

} // namespace shadowlab
