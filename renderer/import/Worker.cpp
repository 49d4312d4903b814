#include "renderer/import/Worker.h"

#include "renderer/core/Memory.h"
#include "renderer/core/Process.h"
#include "renderer/import/common/Limits.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QProcess>
#include <QScopeGuard>

#include <condition_variable>
#include <cstdio>
#include <thread>

namespace shadowlab {
namespace {

using namespace std::chrono_literals;

constexpr int outOfMemoryExitCode = 71, writeFailureExitCode = 72;
constexpr auto pollInterval = 25ms;

/// Terminates the worker if its parent exits or its memory exceeds the limit, before a corrupt count causes swapping.
void runWatchdog(std::stop_token stop)
{
    const qint64 memoryLimit = getWorkerMemoryLimit();
    const qint64 parentId = parentProcessId();
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any stopCondition;
    while (!stopCondition.wait_for(lock, stop, pollInterval, [&] { return stop.stop_requested(); }))
        if (parentProcessId() != parentId || peakMemoryBytes() > memoryLimit)
            std::_Exit(outOfMemoryExitCode);
}

/// Writes one line of the progress protocol: "progress", the fraction in thousandths and `activity`, tab-separated.
void printProgress(const QString& activity, double fraction)
{
    std::printf("\nprogress\t%d\t%s\n", int(fraction * 1000), qUtf8Printable(activity));
    std::fflush(stdout);
}

/// Returns false if the worker reports no progress within `timeout`.
bool waitForWorker(QProcess& worker, std::chrono::milliseconds timeout, QString activity, const Progress& progress)
{
    double fraction = 0;
    QDeadlineTimer deadline(timeout);
    while (worker.state() != QProcess::NotRunning) {
        if (deadline.hasExpired())
            return false;
        worker.waitForFinished(int(pollInterval.count()));
        while (worker.canReadLine()) {
            const QStringList fields = QString::fromUtf8(worker.readLine().trimmed()).split('\t');
            if (fields.size() == 3 && fields[0] == "progress") {
                fraction = std::clamp(fields[1].toInt() / 1000.0, fraction, 1.0);
                activity = fields[2];
                deadline.setRemainingTime(timeout);
            }
        }
        // SIGINT also terminates the worker. Reporting last turns that into Cancelled instead of a crash.
        progress.report(activity, fraction);
    }
    return true;
}

} // namespace

qint64 getWorkerMemoryLimit()
{
    return std::min(limits::maxWorkerMemoryBytes, machineMemoryBytes() / 4 * 3);
}

InputError makeTemporaryFileError()
{
    return {.cause = QString("Cannot write a temporary file in %1.").arg(QDir::tempPath()),
            .remedy = "Free disk space, or set TMPDIR to another directory."};
}

WorkerOptions WorkerOptions::forCurrentProgram(std::chrono::milliseconds timeout)
{
    return {getExecutablePath(), timeout};
}

WorkerStatus runWorker(const WorkerOptions& options, const QStringList& arguments, const QString& activity,
                       const Progress& progress)
{
    QProcess worker;
    const auto stopWorker = qScopeGuard([&] {
        worker.kill();
        worker.waitForFinished();
    });
    worker.setStandardErrorFile(QProcess::nullDevice());
    worker.start(options.program, arguments, QIODevice::ReadOnly);
    if (!waitForWorker(worker, options.timeout, activity, progress))
        return WorkerStatus::Hung;
    if (worker.error() == QProcess::FailedToStart)
        throw InputError{.cause = QString("Cannot start the worker process (%1).").arg(worker.errorString()),
                         .remedy = "Restart the application."};
    const int exitCode = worker.exitStatus() == QProcess::NormalExit ? worker.exitCode() : -1;
    if (exitCode == writeFailureExitCode)
        throw makeTemporaryFileError();
    return exitCode == 0                     ? WorkerStatus::Done
           : exitCode == outOfMemoryExitCode ? WorkerStatus::OutOfMemory
                                             : WorkerStatus::Crashed;
}

int serveAsWorker(const std::function<bool(const Progress&)>& work)
try {
    disableCoreDumps();
    const std::jthread watchdog(runWatchdog);
    return work({.listener = printProgress}) ? 0 : writeFailureExitCode;
} catch (const std::bad_alloc&) {
    return outOfMemoryExitCode;
}

} // namespace shadowlab
