#include "renderer/optimizer/Optimizer.h"

#include "renderer/optimizer/DriverWorkarounds.h"
#include "renderer/optimizer/LevelOfDetail.h"
#include "renderer/optimizer/ShadowScissor.h"
#include "renderer/optimizer/SliceMerging.h"
#include "renderer/optimizer/SubmissionThrottle.h"
#include "renderer/optimizer/TriangleCuller.h"
#include "renderer/optimizer/UniformHoisting.h"
#include "renderer/scene/CommonSettings.h"
#include "renderer/techniques/Techniques.h"
#include "renderer/techniques/shadow_map/ShadowMapSettings.h"

namespace shadowlab {
namespace {

/// A bug or the user's code can make a pass do anything, so only the built-in passes can be rewritten.
bool runsBuiltInPasses(const SceneState& state)
{
    return state.shaders.empty() && !state.passOverride && !findActiveMistake(state);
}

} // namespace

struct Optimizer::Private : PassSubmitter {
    explicit Private(PassExecutor& passExecutor) : executor(passExecutor) {}

    bool isEnabled(Optimization optimization) const
    {
        return isSwitchedOn && !excluded.testFlag(optimization) && isSoftwareDriver;
    }

    /// Calls `optimize` if the optimization is enabled, and records whether its result is true.
    template <class Optimize>
    std::invoke_result_t<Optimize> apply(Optimization optimization, Optimize optimize)
    {
        auto result = isEnabled(optimization) ? optimize() : std::invoke_result_t<Optimize>();
        if (result)
            applied |= optimization;
        return result;
    }

    std::optional<Pass> preparePass(const Pass& pass) override
    {
        return apply(Optimization::TriangleCulling, [&] { return culler.cull(pass); });
    }

    const Program* findProgram(const Pass& pass, const DrawCall& draw) override
    {
        return apply(Optimization::UniformHoisting, [&] { return hoisting.findProgram(pass, draw); });
    }

    void beginPass(const Pass& pass) override
    {
        if (isSoftwareDriver)
            throttle.beginPass(pass);
    }

    void submitDraw(const DrawCall& draw) override
    {
        isSoftwareDriver ? throttle.submitDraw(draw) : PassSubmitter::submitDraw(draw);
    }

    void endPass(const Pass& pass) override
    {
        if (isSoftwareDriver)
            throttle.endPass(pass);
    }

    void endFrame() override
    {
        throttle.endFrame();
        culler.dropUnused();
        levelOfDetail.dropUnused();
    }

    void clearCaches() override { culler = {}; }

    PassExecutor& executor;
    bool isSoftwareDriver = executor.driver().software;
    bool isSwitchedOn = true;
    Optimizations excluded, applied;
    TriangleCuller culler;
    UniformHoisting hoisting;
    LevelOfDetail levelOfDetail;
    SubmissionThrottle throttle;
};

Optimizer::Optimizer(PassExecutor& executor) : m_private(std::make_unique<Private>(executor))
{
    executor.setSubmitter(*m_private);
    if (executor.driver().renderer.contains("llvmpipe"))
        enableLlvmpipeWorkarounds();
}

Optimizer::~Optimizer() = default;

void Optimizer::configure(const Settings& settings)
{
    if (std::exchange(m_private->isSwitchedOn, settings[setting::optimizer]) != settings[setting::optimizer])
        m_private->executor.clearCachedResults();
}

void Optimizer::setExcluded(Optimizations excluded)
{
    m_private->excluded = excluded;
    m_private->executor.clearCachedResults();
}

Optimizations Optimizer::takeApplied()
{
    return std::exchange(m_private->applied, {});
}

Passes Optimizer::optimize(Passes passes, const FramePlan& plan, const RenderContext& context)
{
    if (runsBuiltInPasses(context.state)) {
        m_private->apply(Optimization::SliceMerging, [&] { return mergeVolumetricSlices(passes); });
        m_private->apply(Optimization::ShadowScissor, [&] { return scissorShadowTest(passes, plan, context); });
    }
    return passes;
}

bool Optimizer::simplifyCasters(Passes& passes, const RenderContext& context)
{
    // The default biases cover the error of half a texel.
    const auto isAtLeastDefault = [&](const Setting<double>& bias) { return context[bias] >= Settings()[bias]; };
    if (!runsBuiltInPasses(context.state) || !isAtLeastDefault(setting::mapBias) ||
        !isAtLeastDefault(setting::mapSlopeBias))
        return false;

    bool isSimplified = false;
    for (Pass& pass : passes)
        if (pass.role == PassRole::ShadowMapDepth && pass.lightIndex == 0)
            isSimplified |= m_private->apply(Optimization::LevelOfDetail,
                                             [&] { return m_private->levelOfDetail.simplifyCasters(pass); });
    return isSimplified;
}

std::optional<SceneState> Optimizer::simplifyScene(const SceneState& state, glm::ivec2 imageSize)
{
    if (!runsBuiltInPasses(state))
        return std::nullopt;
    return m_private->apply(Optimization::LevelOfDetail,
                            [&] { return m_private->levelOfDetail.simplifyScene(state, imageSize); });
}

void Optimizer::simplifyInBackground()
{
    m_private->levelOfDetail.simplifyInBackground();
}

void Optimizer::setYieldCallback(std::function<void()> yield)
{
    m_private->throttle.setYieldCallback(std::move(yield));
}

} // namespace shadowlab
