#pragma once

#include "renderer/core/InputError.h"
#include "renderer/core/Progress.h"

#include <chrono>

namespace shadowlab {

/// Options for a worker: a child process that isolates work which may crash, hang or exhaust memory.
struct WorkerOptions {
    QString program;
    std::chrono::milliseconds timeout; ///< Maximum interval between progress reports.

    static WorkerOptions forCurrentProgram(std::chrono::milliseconds timeout);
};

enum class WorkerStatus { Done, Hung, Crashed, OutOfMemory };

/// In bytes. A worker that exceeds it exits with WorkerStatus::OutOfMemory.
qint64 getWorkerMemoryLimit();

/// Starts a worker and blocks until it exits or times out. Needs no event loop. Throws InputError or Cancelled.
WorkerStatus runWorker(const WorkerOptions& options, const QStringList& arguments, const QString& activity,
                       const Progress& progress);
/// Runs `work` in the worker process and returns the exit code. `work` returns false if it cannot write its result.
int serveAsWorker(const std::function<bool(const Progress&)>& work);
/// The error for a temporary directory that is not writable.
InputError makeTemporaryFileError();

} // namespace shadowlab
