#pragma once

#include "renderer/scene/Scene.h"
#include "renderer/scene/Settings.h"
#include "renderer/scene/ShaderOverrides.h"

namespace shadowlab {

/// How far the frame is stepped: all of it, a number of passes, or up to the pass with this id.
/// An id keeps its meaning when a setting adds passes before it.
using PassCursor = std::variant<std::monostate, int, QString>;

/// Everything that decides what is shown. It is a plain value: copies are cheap, since they share their meshes.
struct SceneState {
    Scene scene;
    QString technique = "map";
    Settings settings;
    PassCursor pass;
    float passFraction = 1;         ///< The fraction of the current pass's triangles that is drawn.
    std::optional<glm::vec3> probe; ///< The world-space point that the probe analyses.
    std::optional<Camera> overview; ///< The overview's camera. The default frames the scene.
    ShaderOverrides shaders;        ///< Applied to the technique and the views.
    PassOverride passOverride;      ///< Applied to the technique's passes.
    QString hiddenMistake;          ///< Set by a quiz. Unlike the setting `mistake`, never shown or saved.

    bool operator==(const SceneState&) const = default;
};

} // namespace shadowlab
