#pragma once

#include "renderer/io/Assets.h"
#include "renderer/io/SceneMetadata.h"
#include "renderer/scene/SceneState.h"

namespace shadowlab {

enum class FileKind { Scene, Track, Model, Image, Lesson };

/// Classifies by file name only.
FileKind detectFileKind(const QString& path);

/// Of files that are dropped together: the first scene, or else the first model, or else the first file.
QString chooseMainFile(const QStringList& paths);

/// Loads a scene file, a Racer track, or a model, which gets a ground plane, a camera and a light. An image becomes the
/// slide of the projector's default scene. Throws InputError or Cancelled.
SceneState openFile(const QString& path, Assets& assets, SceneMetadata* metadata = nullptr);

} // namespace shadowlab
