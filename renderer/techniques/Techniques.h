#pragma once

#include "renderer/scene/CommonSettings.h"
#include "renderer/techniques/common/Technique.h"

namespace shadowlab {

const std::vector<Technique>& getTechniques();
/// Those of every technique.
const std::vector<Mistake>& getMistakes();

namespace setting {
/// It is read as an index into its choices: 0 is `none`, and getMistakes() follow in their order.
enum class MistakeChoice { None };
extern const Setting<MistakeChoice> mistake;
} // namespace setting

/// The settings that every technique has.
std::vector<const SettingInfo*> getCommonSettings();
/// Those, and then each technique's own.
const std::vector<const SettingInfo*>& getAllSettings();

// Each throws InputError, with the nearest name.
const Technique& findTechnique(const QString& id);
const Mistake& findMistake(const QString& id);
const SettingInfo& findSetting(const QString& key);

inline const TechniqueCapabilities& getCapabilities(const SceneState& state)
{
    return findTechnique(state.technique).capabilities;
}

/// The quiz's hidden mistake, or else the one that is set, whatever its technique. Null if there is none.
const Mistake* findActiveMistake(const SceneState& state);

/// The plan of the state's technique, with the active mistake injected.
FramePlan planFrame(const RenderContext& context);

} // namespace shadowlab
