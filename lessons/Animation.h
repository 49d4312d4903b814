#pragma once

#include "renderer/io/JsonField.h"
#include "renderer/scene/SceneState.h"

namespace shadowlab {

/// One interval of a step's animation. Its motion is relative, so that it also suits a student's own scene.
struct Keyframe {
    double seconds = 0;
    float cameraDegrees = 0, lightDegrees = 0; ///< Of the orbits about the vertical axis.
    double sceneSeconds = 0;                   ///< Added to the scene's time.

    // Applied at the start of the interval.
    std::map<const SettingInfo*, SettingValue> settings;
    std::optional<PassCursor> pass;
    std::optional<glm::vec3> probe;
};

using Animation = std::vector<Keyframe>;

/// Reads the value of a patch's "animate". Throws InputError.
Animation readAnimation(const JsonField& field);

/// `state` after `seconds` of `animation`, which repeats from `state` when it ends.
SceneState evaluateAnimation(SceneState state, const Animation& animation, double seconds);

} // namespace shadowlab
