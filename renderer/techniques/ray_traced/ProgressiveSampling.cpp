#include "renderer/techniques/ray_traced/ProgressiveSampling.h"

#include "renderer/rays/Visibility.h"

namespace shadowlab {
namespace {

struct TraceCache : TechniqueCache {
    void endFrame() override { hasRefinedThisFrame = false; }

    std::tuple<Scene, ViewProjection, glm::ivec2> key;
    TracedVisibility traced;
    bool hasRefinedThisFrame = false;
};

/// The first batch is small, so that dragging stays quick. Later ones are as large as a user would wait for.
int getNextSampleCount(const RenderContext& context, int sampleCount)
{
    const bool hasAreaLight =
        std::ranges::any_of(context.scene.lights, [](const Light& light) { return light.radius > 0; });
    return hasAreaLight && context.caches.isProgressive ? sampleCount + std::clamp(sampleCount, 2, 8) : raysPerPenumbra;
}

} // namespace

TracedVisibility traceNextSamples(const RenderContext& context)
{
    auto& cache = context.caches.get<TraceCache>();
    if (const auto key = std::tie(context.scene, context.camera, context.size); cache.key != key) {
        cache.key = key;
        cache.traced = {};
    }
    TracedVisibility& traced = cache.traced;
    const bool hasRefined = std::exchange(cache.hasRefinedThisFrame, true);
    if (traced.sampleCount == raysPerPenumbra || (traced.sampleCount > 0 && hasRefined))
        return {traced.image, traced.sampleCount, true};

    const RayRange range{traced.sampleCount, getNextSampleCount(context, traced.sampleCount)};
    const auto trace = [rays = context.caches.rays, key = cache.key, earlier = traced.image, range] {
        const auto& [scene, camera, size] = key;
        return traceVisibility(*rays->prepare(scene), camera, scene.lights, size, range,
                               earlier ? earlier->get() : nullptr);
    };
    return traced = {lazily(trace), range.end};
}

} // namespace shadowlab
