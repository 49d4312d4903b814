#include "lessons/Animation.h"

#include "renderer/io/OpenFile.h"
#include "renderer/io/SceneReader.h"
#include "renderer/techniques/Techniques.h"

namespace shadowlab {
namespace {

Keyframe readKeyframe(const JsonField& field)
{
    field.rejectUnknownKeys({"seconds", "orbit_camera", "orbit_light", "advance_time", "settings", "pass", "probe"});
    const auto readOptionalNumber = [&](const QString& key) { return field[key] ? field[key]->number(-720, 720) : 0; };
    Keyframe keyframe{.seconds = field.required("seconds").number(0.1, 600),
                      .cameraDegrees = float(readOptionalNumber("orbit_camera")),
                      .lightDegrees = float(readOptionalNumber("orbit_light")),
                      .sceneSeconds = readOptionalNumber("advance_time")};
    SceneState patched;
    Assets none;
    applyPatch(patched, field, {}, none);
    if (const auto settings = field["settings"])
        for (const QString& key : settings->keys())
            keyframe.settings[&findSetting(key)] = patched.settings.value(findSetting(key));
    if (field["pass"])
        keyframe.pass = patched.pass == PassCursor(QString("whole")) ? PassCursor() : patched.pass;
    if (const auto probe = field["probe"])
        keyframe.probe = probe->triple();
    return keyframe;
}

void applyKeyframe(SceneState& state, const Keyframe& keyframe, double fraction)
{
    const auto eased = float(glm::smoothstep(0.0, 1.0, fraction));
    if (keyframe.cameraDegrees != 0) {
        Camera& camera = state.scene.camera;
        camera.position = camera.target + rotateAboutY(camera.position - camera.target, eased * keyframe.cameraDegrees);
    }
    if (keyframe.lightDegrees != 0)
        for (Light& light : state.scene.lights)
            light.turn(eased * keyframe.lightDegrees);
    state.scene.time += fraction * keyframe.sceneSeconds;
    for (const auto& [setting, value] : keyframe.settings)
        state.settings.set(*setting, value);
    state.pass = keyframe.pass.value_or(state.pass);
    if (keyframe.probe)
        state.probe = keyframe.probe;
}

} // namespace

Animation readAnimation(const JsonField& field)
{
    constexpr qsizetype maxKeyframeCount = 32;
    Animation animation;
    for (const JsonField& item : field.items(maxKeyframeCount))
        animation.push_back(readKeyframe(item));
    return animation;
}

SceneState evaluateAnimation(SceneState state, const Animation& animation, double seconds)
{
    double duration = 0;
    for (const Keyframe& keyframe : animation)
        duration += keyframe.seconds;
    double remaining = animation.empty() ? 0 : std::fmod(seconds, duration);
    for (const Keyframe& keyframe : animation) {
        applyKeyframe(state, keyframe, std::min(remaining / keyframe.seconds, 1.0));
        remaining -= keyframe.seconds;
        if (remaining < 0)
            break;
    }
    return state;
}

} // namespace shadowlab
