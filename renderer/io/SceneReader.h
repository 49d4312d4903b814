#pragma once

#include "renderer/io/Assets.h"
#include "renderer/io/JsonField.h"
#include "renderer/io/SceneMetadata.h"
#include "renderer/scene/SceneState.h"

namespace shadowlab {

inline constexpr int sceneFormat = 1;
inline constexpr int maxObjectCount = 10'000;

/// The keys that applyPatch() reads.
QStringList patchKeys();

/// Overwrites the fields that the patch contains. A scene file is a patch to an empty state, and a lesson step is a
/// patch to the previous step. Paths are relative to `directory`. Throws InputError or Cancelled.
void applyPatch(SceneState& state, const JsonField& patch, const QString& directory, Assets& assets);

/// Fills in `metadata` unless it is null. Throws InputError or Cancelled.
SceneState parseScene(const QString& text, const QString& directory, Assets& assets, SceneMetadata* metadata = nullptr);
SceneState readSceneFile(const QString& path, Assets& assets, SceneMetadata* metadata = nullptr);

} // namespace shadowlab
