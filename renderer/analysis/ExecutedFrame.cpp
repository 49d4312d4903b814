#include "renderer/analysis/ExecutedFrame.h"

#include "renderer/analysis/PixelCoordinates.h"

namespace shadowlab {

std::optional<PixelRect> ExecutedFrame::getCameraViewport() const
{
    const std::vector<const Pass*> lookups = plan.findPasses(PassRole::ShadowMapLookup);
    return lookups.empty() ? std::nullopt : lookups.front()->target.part;
}

Segment ExecutedFrame::getEyeRay(glm::ivec2 pixel, glm::vec2 offset) const
{
    const glm::ivec2 size = getCameraViewport().value_or(PixelRect{.size = context.size}).size;
    return makePixelRay(context.camera, size, flipRow(flipRow(pixel, context.size), size), offset);
}

Pass ExecutedFrame::getExecutedPart(const Pass& pass) const
{
    const std::size_t step = &pass - plan.passes.data() + 1;
    return pass.truncated(isDone(pass) ? 1 : step == stepCount ? state().passFraction : 0);
}

bool ExecutedFrame::isDone(const Pass& pass) const
{
    const std::size_t step = &pass - plan.passes.data() + 1;
    return !stepCount || step < stepCount || (step == stepCount && state().passFraction >= 1);
}

bool ExecutedFrame::isVisibilityFinal() const
{
    return !plan.needsRefinement && std::ranges::all_of(plan.passes, [&](const Pass& pass) {
        return isDone(pass) || pass.lightIndex > 0 || pass.target.colors != context.target.colors;
    });
}

void ExecutedFrame::run(Pass query) const
{
    if (query.shaderOverrides.empty())
        query.shaderOverrides = state().shaders;
    executor.run({std::move(query)});
}

glm::vec4 ExecutedFrame::queryFragment(const Pass& query) const
{
    run(query);
    return executor.read<glm::vec4>(query.target.colors[0], query.target.scissor).cells[0];
}

} // namespace shadowlab
