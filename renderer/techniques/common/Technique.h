#pragma once

#include "renderer/analysis/CrossSection.h"
#include "renderer/analysis/ExecutedFrame.h"
#include "renderer/analysis/Probe.h"
#include "renderer/techniques/common/Mistake.h"
#include "renderer/techniques/common/Pseudocode.h"

namespace shadowlab {

/// Settings and a view that together give an image worth one click.
struct Preset {
    QString title;
    QString view;
    SettingChanges settings;
};

/// What code outside a technique may ask about it.
struct TechniqueCapabilities {
    bool shadowsOnlyPlanes = false; ///< No other surface receives its shadows.
    bool isGroundTruth = false;     ///< It traces the same rays that judge the others.
    bool projectsSlide = false;     ///< The first light projects the scene's slide.
    bool hasShadowVolumes = false;
};

/// Everything about one shadow technique. Its directory has a function that returns this.
struct Technique {
    QString id;
    QString title;
    /// It is given a scene with at least one light. It makes no OpenGL call.
    FramePlan (*buildPlan)(const RenderContext& context);
    std::vector<const SettingInfo*> settings;
    TechniqueCapabilities capabilities;
    QString defaultScene = "teapot";
    std::vector<Preset> presets;
    std::vector<Mistake> mistakes;

    // Each of these may be null.

    /// The values that decide the probed pixel, which may show no surface. `fragmentQuery` draws that pixel alone.
    std::shared_ptr<const ProbeDetails> (*probe)(const ExecutedFrame& frame, const Probe& probe,
                                                 const Pass& fragmentQuery) = nullptr;
    /// For a pixel that differs from ground truth, if only by being dimmed. `surface` is what the eye ray hits.
    std::optional<Diagnosis> (*diagnose)(const ExecutedFrame& frame, const Probe& probe, const Hit& surface) = nullptr;
    void (*extendCrossSection)(CrossSection& section, const ExecutedFrame& frame) = nullptr;
    /// The variant of the algorithm that `plan` executes, in five to ten lines of at most 42 characters.
    Pseudocode (*buildPseudocode)(const FramePlan& plan) = nullptr;
};

} // namespace shadowlab
