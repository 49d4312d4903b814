#include "renderer/views/ViewContext.h"

#include "renderer/frame/Schedule.h"
#include "renderer/techniques/Techniques.h"
#include "renderer/views/Antialiasing.h"

namespace shadowlab {

ViewContext::ViewContext(PassExecutor& passExecutor, Optimizer& passOptimizer, const RenderContext& cameraContext)
    : executor(passExecutor), optimizer(passOptimizer), state(cameraContext.state), renderContext(cameraContext),
      plan(planFrame(renderContext)), steps(getStepCount(plan.passes, state.pass))
{
}

Passes ViewContext::buildSchedule()
{
    if (!steps) {
        Passes passes = optimizer.optimize(schedulePasses(plan.passes, steps), plan, renderContext);
        usedLodCasters |= maySimplifyCasters && optimizer.simplifyCasters(passes, renderContext);
        return passes;
    }
    if (steps == 0U || state.passFraction >= 1)
        return schedulePasses(plan.passes, steps);
    Passes passes = plan.passes;
    passes[*steps - 1] = passes[*steps - 1].truncated(state.passFraction);
    return schedulePasses(passes, steps);
}

void ViewContext::runTechnique()
{
    if (std::exchange(m_ranTechnique, true))
        return;
    Passes passes = buildSchedule();
    if (hasShadowMap() && std::exchange(m_isMapRendered, true))
        std::erase_if(passes, [&](const Pass& pass) { return drawsMap(pass); });
    // Reuse cached passes: moving the probe point or changing another view changes no pass, and a step appends only
    // one.
    reused.merge(state.probe            ? executor.runUnlessDone(passes)
                 : steps || !isInMotion ? executor.runIncrementally(passes)
                                        : executor.run(passes));
}

const Pass& ViewContext::getFirstCameraPass() const
{
    return *std::ranges::find_if(plan.passes,
                                 [&](const Pass& pass) { return pass.target.colors == renderContext.target.colors; });
}

void ViewContext::run(Passes passes)
{
    for (Pass& pass : passes)
        if (pass.shaderOverrides.empty())
            pass.shaderOverrides = state.shaders;
    executor.run(passes);
}

std::shared_ptr<const SharedTexture> ViewContext::publishImage(const RenderContext& context, const Passes& passes)
{
    if (isAntialiased)
        run(buildAntialiasingPasses(context, passes));
    return executor.publish(isAntialiased ? getAntialiasedImage(context) : context.colorImage());
}

std::shared_ptr<const SharedTexture> ViewContext::publishCameraImage()
{
    return publishImage(renderContext, isAntialiased ? buildSchedule() : Passes());
}

const ShadowMap& ViewContext::map()
{
    if (hasShadowMap())
        return *plan.findData<ShadowMap>();
    if (!m_fallbackMap)
        m_fallbackMap.emplace(renderContext, 0);
    return *m_fallbackMap;
}

const ShadowMap& ViewContext::getRenderedMap()
{
    if (std::exchange(m_isMapRendered, true))
        return map();
    if (hasShadowMap()) {
        Passes passes = buildSchedule();
        std::erase_if(passes, [&](const Pass& pass) { return !drawsMap(pass); });
        reused.merge(executor.run(passes));
    } else {
        Passes passes = map().buildDepthPasses(renderContext);
        usedLodCasters |= maySimplifyCasters && !steps && optimizer.simplifyCasters(passes, renderContext);
        run(passes);
    }
    return map();
}

Pass ViewContext::buildClayPass(const ViewProjection& viewpoint, glm::ivec2 size, const QString& name) const
{
    return {.target = {{{name + "/guide", size, Format::R32F}},
                       TextureDesc{name + "/guide's depth", size, Format::Depth24Stencil8}},
            .clear = {.color = glm::vec4(0), .depth = true, .stencil = true},
            .program = {"surface.vert", "clay.frag"},
            .viewpoint = viewpoint,
            .draws = renderContext.surfaces};
}

void ViewContext::runClayPass(const Pass& pass)
{
    run({pass});
    if (pass.viewpoint == renderContext.camera && pass.shaderOverrides.empty())
        m_clayTargets.push_back({{pass.target.colors.front()}, pass.target.depth});
}

std::optional<RenderTarget> ViewContext::findClayTarget(glm::ivec2 size) const
{
    const auto found =
        std::ranges::find(m_clayTargets, size, [](const RenderTarget& clay) { return clay.depth->size; });
    return found == m_clayTargets.end() ? std::nullopt : std::optional(*found);
}

TextureDesc ViewContext::drawClay(const ViewProjection& viewpoint, glm::ivec2 size, const QString& name)
{
    if (const std::optional<RenderTarget> drawn = findClayTarget(size); drawn && viewpoint == renderContext.camera)
        return drawn->colors.front();
    const Pass pass = buildClayPass(viewpoint, size, name);
    runClayPass(pass);
    return pass.target.colors.front();
}

Array2D<float> ViewContext::clay(const ViewProjection& viewpoint, glm::ivec2 size, const QString& name)
{
    return executor.read<float>(drawClay(viewpoint, size, name));
}

glm::ivec2 fitToAspect(glm::ivec2 maxSize, float aspect)
{
    const glm::vec2 sides = maxSize;
    return glm::max(glm::ivec2(glm::round(glm::min(sides, {sides.y * aspect, sides.x / aspect}))), 1);
}

} // namespace shadowlab
