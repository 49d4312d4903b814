#include "renderer/analysis/SuggestedFix.h"

namespace shadowlab {

SuggestedFix SuggestedFix::changeSettings(const Settings& current, SettingChanges changes)
{
    std::erase_if(changes, [&](const auto& change) { return current.value(*change.first) == change.second; });
    QStringList parts;
    for (const auto& [setting, value] : changes) {
        const bool* flag = std::get_if<bool>(&value);
        parts << setting->label.toLower() + " to " + (flag ? QString(*flag ? "on" : "off") : toText(value));
    }
    return {.label = "Set " + parts.join(", "), .settings = std::move(changes)};
}

void SuggestedFix::applyTo(SceneState& state) const
{
    for (const auto& [setting, value] : settings)
        state.settings.set(*setting, value);
    if (!technique.isEmpty())
        state.technique = technique;
    if (cameraNear && *cameraNear < state.scene.camera.farPlane)
        state.scene.camera.nearPlane = *cameraNear;
    if (finishesFrame || !technique.isEmpty()) {
        state.pass = {};
        state.passFraction = 1;
    }
    for (std::size_t i = 0; i < state.scene.objects.size(); ++i) {
        if (std::ranges::contains(unlimitedExtrusions, i))
            state.scene.objects[i].extrusion.reset();
        if (std::ranges::contains(removedShadowModels, i))
            state.scene.objects[i].shadowModel = {};
    }
}

SettingChanges getDefaults(const std::vector<const SettingInfo*>& settings)
{
    SettingChanges changes;
    for (const SettingInfo* setting : settings)
        changes.emplace_back(setting, setting->initial);
    return changes;
}

} // namespace shadowlab
