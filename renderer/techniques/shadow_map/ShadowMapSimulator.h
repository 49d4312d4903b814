#pragma once

#include "renderer/analysis/SuggestedFix.h"
#include "renderer/techniques/shadow_map/ShadowMapTexels.h"

namespace shadowlab {

/// How a technique makes its first light's shadow map.
struct ShadowMapUsage {
    ShadowMap (*buildMap)(const RenderContext& context);
    std::vector<const SettingInfo*> precisionSettings; ///< Its own settings that can cost depth precision.
};

/// Computes with rays what a shadow map with other settings would say of one point. That takes microseconds where
/// drawing the map takes milliseconds, so the probe can try many fixes and offer one that works.
class ShadowMapSimulator {
public:
    ShadowMapSimulator(const ExecutedFrame& frame, const ShadowMapUsage& usage, glm::vec3 point, glm::vec3 normal);

    enum class Quantization { AsStored, None };
    float computeVisibility(const SettingChanges& changes, Quantization quantization = Quantization::AsStored);
    /// Whether the point would clearly be lit, or clearly not, however the rasterizer's rounding tilts thin triangles.
    bool isRobustResult(bool lit, const SettingChanges& changes);

private:
    /// `slopeFactor` scales the slope-scaled bias.
    float simulate(Quantization quantization, double slopeFactor);

    const ExecutedFrame& m_frame;
    const ShadowMapUsage& m_usage;
    SceneState m_trialState;
    RenderContext m_trialContext;
    glm::vec3 m_point, m_normal;
};

/// The smallest difference between two depths that the map's comparison can see.
float getDepthStep(const ShadowMap& map);

} // namespace shadowlab
