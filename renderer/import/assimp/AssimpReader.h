#pragma once

#include "renderer/scene/Mesh.h"

namespace shadowlab {

/// `format` is the result of identifyFormat(). Call only in a worker: Assimp may abort, and its logger is global.
MeshData readWithAssimp(const QString& path, const QString& format, const Progress& progress);

} // namespace shadowlab
