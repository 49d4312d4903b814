#pragma once

#include "renderer/scene/SceneState.h"

namespace shadowlab {

using SettingChanges = std::vector<std::pair<const SettingInfo*, SettingValue>>;

/// A change to the state that corrects one pixel.
struct SuggestedFix {
    QString label; ///< For a button.
    SettingChanges settings;
    QString technique; ///< Empty to keep it.
    std::optional<float> cameraNear;
    std::vector<std::size_t> unlimitedExtrusions; ///< Objects that lose their extrusion length.
    std::vector<std::size_t> removedShadowModels; ///< Objects that lose their shadow model.
    bool finishesFrame = false;

    /// Keeps the changes that differ from `current`, and lists them in its label.
    static SuggestedFix changeSettings(const Settings& current, SettingChanges changes);
    static SuggestedFix useRayTracing() { return {.label = "Use ray tracing", .technique = "raytrace"}; }

    void applyTo(SceneState& state) const;
};

/// Each of these settings at its default value.
SettingChanges getDefaults(const std::vector<const SettingInfo*>& settings);

} // namespace shadowlab
