#pragma once

#include "renderer/core/InputError.h"
#include "renderer/scene/Mesh.h"

#include <optional>
#include <variant>

namespace shadowlab {

/// The worker's output. Both processes run the same executable, so arrays are serialized in their memory layout.
using WorkerResult = std::variant<MeshData, InputError>;

bool saveWorkerResult(const QString& path, WorkerResult result);

/// Returns nullopt if the file is truncated, or if the mesh's indices or attribute sizes are invalid.
std::optional<WorkerResult> loadWorkerResult(const QString& path);

} // namespace shadowlab
