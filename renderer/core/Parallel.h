#pragma once

#include <cstddef>
#include <functional>

class QThreadPool;

namespace shadowlab {

/// The application's thread pool. Qt's global pool must stay free, because QPainter blocks on fills that it runs there.
QThreadPool& workerThreads();

/// Calls `work` with every index below `count`, on all cores, and returns when all are done.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work);

} // namespace shadowlab
