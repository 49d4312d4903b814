#pragma once

#include "renderer/io/SceneMetadata.h"
#include "renderer/scene/SceneState.h"

#include <QJsonObject>

namespace shadowlab {

/// The inverse of parseScene(). Paths are written relative to `directory`.
QJsonObject toJson(const SceneState& state, const QString& directory, const SceneMetadata& metadata = {});

QJsonValue toJson(const SettingValue& value);

/// Atomically. Throws InputError.
void writeSceneFile(const SceneState& state, const QString& path, const SceneMetadata& metadata = {});

} // namespace shadowlab
