#include "renderer/views/VariantRenderer.h"

#include "renderer/frame/Schedule.h"
#include "renderer/techniques/Techniques.h"

#include <QElapsedTimer>

namespace shadowlab {

VariantRenderer::VariantRenderer(PassExecutor& executor, Optimizer& optimizer, Caches& caches,
                                 GroundTruthTracer& groundTruth)
    : m_executor(executor), m_optimizer(optimizer), m_caches(caches), m_groundTruth(groundTruth)
{
}

void VariantRenderer::setUserOverrides(const SceneState& state)
{
    const std::pair edits(state.shaders, state.passOverride);
    if (std::exchange(m_overrides, edits) != edits)
        m_cachedVariants.clear();
}

VariantRenderer::RenderedVariant VariantRenderer::draw(const Scene& scene, const Variant& variant, glm::ivec2 size)
{
    const SceneState state{.scene = scene,
                           .technique = variant.technique,
                           .settings = variant.settings,
                           .shaders = variant.isReference ? ShaderOverrides() : m_overrides.first,
                           .passOverride = variant.isReference ? nullptr : m_overrides.second};
    // Exclude BVH construction from the timing, as vertex upload is for the other techniques.
    if (findTechnique(variant.technique).capabilities.isGroundTruth)
        m_caches.rays->prepare(scene);
    m_optimizer.configure(variant.settings);
    for (;;) {
        const std::size_t variantCount = m_executor.timedVariantCount();
        QElapsedTimer timer;
        timer.start();
        Caches fresh{.rays = m_caches.rays};
        const RenderContext renderContext(state, fresh, "variant", size, true);
        const FramePlan plan = planFrame(renderContext);
        m_executor.runUncached(m_optimizer.optimize(schedulePasses(plan.passes, std::nullopt), plan, renderContext));
        const double milliseconds = double(timer.nsecsElapsed()) / 1e6;
        // Repeat the run if it compiled shaders, which invalidates the timing.
        if (m_executor.timedVariantCount() != variantCount)
            continue;
        return {{variant,
                 {.view = View::Camera,
                  .texture = m_executor.publish(renderContext.colorImage()),
                  .subViewports = {{renderContext.camera}}},
                 std::size_t(std::ranges::count(plan.passes, false, &Pass::isIllustration)),
                 milliseconds},
                std::make_shared<const VisibilityBuffer>(decodeMask(m_executor.read<Rgba>(renderContext.mask())))};
    }
}

std::vector<VariantResult> VariantRenderer::compare(const Scene& scene, const std::vector<Variant>& variants,
                                                    glm::ivec2 size)
{
    if (variants.empty()) {
        m_cachedVariants.clear();
        m_scene = {};
        m_groundTruth.release(GroundTruthTracer::Use::Variants);
        return {};
    }
    const bool sameScene = m_scene == scene;
    std::vector<RenderedVariant> now;
    for (const Variant& variant : variants) {
        const auto cached = std::ranges::find_if(m_cachedVariants, [&](const RenderedVariant& drawn) {
            return sameScene && drawn.result.variant == variant && drawn.visibility->size == size;
        });
        now.push_back(cached != m_cachedVariants.end() ? *cached : draw(scene, variant, size));
    }
    m_scene = scene;
    m_cachedVariants = std::move(now);

    // Request ground truth last, so that tracing does not affect the timings.
    const std::shared_ptr<const VisibilityBuffer> groundTruth =
        m_groundTruth.find(GroundTruthTracer::Use::Variants, scene, size);
    std::vector<VariantResult> results;
    for (RenderedVariant& drawn : m_cachedVariants) {
        if (groundTruth && !drawn.result.error)
            drawn.result.error = countErrors(*drawn.visibility, *groundTruth);
        results.push_back(drawn.result);
    }
    return results;
}

std::optional<SweepSample> VariantRenderer::sample(SceneState state, const SettingInfo& setting,
                                                   const SettingValue& value, glm::ivec2 size)
{
    const std::shared_ptr<const VisibilityBuffer> groundTruth =
        m_groundTruth.find(GroundTruthTracer::Use::ParameterSweep, state.scene, size);
    if (!groundTruth)
        return std::nullopt;
    state.settings.set(setting, value);
    const RenderedVariant drawn = draw(state.scene, {state.technique, state.settings}, size);
    m_executor.finishFrame();
    return SweepSample{toSettingNumber(value), countErrors(*drawn.visibility, *groundTruth), drawn.result.milliseconds};
}

} // namespace shadowlab
