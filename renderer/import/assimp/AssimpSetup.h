#pragma once

#include "renderer/import/assimp/AssimpAnnotations.h"

namespace shadowlab {

/// Rewrites the optics of each Collada camera in the one form that Assimp reads correctly.
QByteArray normalizeColladaCameras(QByteArray text);

/// Adds the cameras and lights of a Collada, 3DS or Blender file to `annotations`. Assimp's conventions for them differ
/// in each importer, so those of other formats are ignored.
void annotateCamerasAndLights(const aiScene& scene, const QString& format, NodeAnnotations& annotations);

} // namespace shadowlab
