#pragma once

#include "renderer/scene/Scene.h"

namespace shadowlab {

/// A scene with `model` scaled to a diagonal of 4, on a floor unless it has one of its own. It has the file's own
/// camera and lights where those show the model, and otherwise the default ones.
Scene makeSceneForModel(const MeshSource& model);

/// Replaces the camera and the lights by the default ones. They show a scene's only model from inside, if it is a room.
void resetCameraAndLights(Scene& scene);
/// For a scene from makeSceneForModel(): whether resetCameraAndLights() would change it.
bool usesEmbeddedSetup(const Scene& scene);

} // namespace shadowlab
