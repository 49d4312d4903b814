#pragma once

#include "renderer/analysis/SuggestedFix.h"
#include "renderer/techniques/common/FaultInjector.h"

namespace shadowlab {

/// A bug that students write, as a small edit to a technique's passes or shaders.
struct Mistake {
    QString id; ///< Its value of the setting `mistake`.
    QString title;
    QString technique; ///< Filled in by getMistakes().
    QString scene;     ///< The built-in one that shows it best.
    /// The form of the technique that it is written into. Each holds unless the user has changed that setting.
    SettingChanges assumes;
    SettingChanges bestWith; ///< Further settings for its own scene.

    QString symptom;
    QString cause;
    QString wrongLine;
    QString correctedLine;
    void (*inject)(FaultInjector& frame);

    /// The scene with this mistake's technique and settings, and no bug yet.
    SceneState makeState(const Scene& shown) const
    {
        SceneState state{.scene = shown, .technique = technique};
        SuggestedFix{.settings = assumes + bestWith}.applyTo(state);
        return state;
    }
};

} // namespace shadowlab
