#include "renderer/core/Parallel.h"

#include <QCoreApplication>
#include <QFutureSynchronizer>
#include <QtConcurrent/QtConcurrentRun>

#include <algorithm>
#include <atomic>

namespace shadowlab {

QThreadPool& workerThreads()
{
    static QThreadPool threads;
    // Its work must end before the statics that it uses do.
    [[maybe_unused]] static const bool isAwaited = (qAddPostRoutine([] { threads.waitForDone(); }), true);
    return threads;
}

// QtConcurrent::blockingMap() leaves the caller idle and starts its threads one by one, which for jobs of a
// millisecond means that one core does them all.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work)
{
    std::atomic<std::size_t> next = 0;
    const auto processJobs = [&] {
        for (std::size_t index = next++; index < count; index = next++)
            work(index);
    };
    QFutureSynchronizer<void> workers;
    const auto threads = std::min<std::size_t>(count, workerThreads().maxThreadCount());
    for (std::size_t worker = 1; worker < threads; ++worker)
        workers.addFuture(QtConcurrent::run(&workerThreads(), processJobs));
    processJobs();
    workers.waitForFinished();
}

} // namespace shadowlab
