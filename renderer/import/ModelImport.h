#pragma once

#include "renderer/scene/Mesh.h"

#include <optional>

namespace shadowlab {

struct WorkerOptions;

/// Reads a model file as one mesh, Y up, in its own units. Throws InputError or Cancelled.
SharedMesh importModel(const QString& path, const Progress& progress = {});

/// Reads a model in a worker process, because Assimp can abort or hang even on valid input and has a high peak memory
/// use. Blocks, and needs no event loop. Throws InputError or Cancelled.
MeshData readInWorker(const QString& path, const WorkerOptions& options, const Progress& progress);

/// Reads an image file as a texture. Throws InputError.
SharedImage importImage(const QString& path);

/// Patterns such as "*.obj", for a file dialog.
QStringList listModelFilePatterns();

/// Every `main` must call this first. If the process was started as an import worker, this reads the model and returns
/// the exit code. Otherwise it returns nullopt.
std::optional<int> runImportWorker(int argc, char** argv);

} // namespace shadowlab
