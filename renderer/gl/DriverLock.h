#pragma once

#include <functional>

namespace shadowlab {

/// Serializes the threads that call llvmpipe. When it draws, clears, flushes, uploads or reads back, Mesa 22's llvmpipe
/// scans the queues of all contexts without a lock, and can crash on one that another thread is changing.
/// The lock is recursive and fair.
class DriverLock {
public:
    /// Until this is called the lock does nothing, so threads on other drivers never wait for each other.
    static void enable();
    /// Releases the calling thread's lock, if it holds it, while `work` runs.
    static void runUnlocked(const std::function<void()>& work);

    static bool isHeldByCurrentThread();

    DriverLock();
    ~DriverLock();
    DriverLock(const DriverLock&) = delete;
    DriverLock& operator=(const DriverLock&) = delete;

private:
    bool m_isOutermost;
};

} // namespace shadowlab
