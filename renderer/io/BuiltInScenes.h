#pragma once

#include "renderer/scene/SceneState.h"

namespace shadowlab {

struct BuiltInScene {
    QString id;
    QString title;
    QString technique;
};

/// The files in `resources/scenes`.
const std::vector<BuiltInScene>& builtInScenes();

/// Throws InputError, with the nearest name.
SceneState builtInScene(const QString& id);

} // namespace shadowlab
