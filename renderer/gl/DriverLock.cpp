#include "renderer/gl/DriverLock.h"

#include <QScopeGuard>

#include <atomic>
#include <mutex>

namespace shadowlab {
namespace {

std::atomic<bool> isLockEnabled = false;
std::mutex driverMutex;
/// Held while waiting, so that the thread which has just unlocked cannot lock again first.
std::mutex fairnessMutex;
thread_local bool ownsLock = false;

void acquireLock()
{
    const std::scoped_lock waiting(fairnessMutex);
    driverMutex.lock();
    ownsLock = true;
}

void releaseLock()
{
    ownsLock = false;
    driverMutex.unlock();
}

} // namespace

void DriverLock::enable()
{
    isLockEnabled = true;
}

void DriverLock::runUnlocked(const std::function<void()>& work)
{
    if (!ownsLock) {
        work();
        return;
    }
    releaseLock();
    const auto relock = qScopeGuard(acquireLock);
    work();
}

bool DriverLock::isHeldByCurrentThread()
{
    return ownsLock;
}

DriverLock::DriverLock() : m_isOutermost(isLockEnabled && !ownsLock)
{
    if (m_isOutermost)
        acquireLock();
}

DriverLock::~DriverLock()
{
    if (m_isOutermost)
        releaseLock();
}

} // namespace shadowlab
