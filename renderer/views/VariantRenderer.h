#pragma once

#include "renderer/analysis/GroundTruthTracer.h"
#include "renderer/analysis/ParameterSweep.h"
#include "renderer/frame/RenderContext.h"
#include "renderer/optimizer/Optimizer.h"
#include "renderer/views/ViewImage.h"

namespace shadowlab {

/// An alternative technique and settings for the same scene.
struct Variant {
    QString technique;
    Settings settings;
    bool isReference = false; ///< Ignores the user's shader and pass overrides.

    bool operator==(const Variant&) const = default;
};

/// A variant's whole frame, from the camera.
struct VariantResult {
    Variant variant;
    ViewImage image;
    std::size_t passes = 0;           ///< Excluding debug draws.
    double milliseconds = 0;          ///< Measured without cached passes.
    std::optional<ErrorCounts> error; ///< std::nullopt while ground truth is being traced in the background.
};

/// Renders and times variants, and counts their errors. Results are cached, so only changed variants are rendered
/// again.
class VariantRenderer {
public:
    VariantRenderer(PassExecutor& executor, Optimizer& optimizer, Caches& caches, GroundTruthTracer& groundTruth);

    /// Applies the shader and pass overrides of `state` to subsequent variants.
    void setUserOverrides(const SceneState& state);
    std::vector<VariantResult> compare(const Scene& scene, const std::vector<Variant>& variants, glm::ivec2 size);
    /// std::nullopt while ground truth is being traced in the background.
    std::optional<SweepSample> sample(SceneState state, const SettingInfo& setting, const SettingValue& value,
                                      glm::ivec2 size);

private:
    struct RenderedVariant {
        VariantResult result;
        std::shared_ptr<const VisibilityBuffer> visibility;
    };
    RenderedVariant draw(const Scene& scene, const Variant& variant, glm::ivec2 size);

    PassExecutor& m_executor;
    Optimizer& m_optimizer;
    Caches& m_caches;
    GroundTruthTracer& m_groundTruth;
    Scene m_scene; ///< The scene of the cached variants.
    std::pair<ShaderOverrides, PassOverride> m_overrides;
    std::vector<RenderedVariant> m_cachedVariants;
};

} // namespace shadowlab
