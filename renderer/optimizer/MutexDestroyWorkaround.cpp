#include "renderer/optimizer/MutexDestroyWorkaround.h"

#include <QtGlobal>

#include <atomic>

#ifdef Q_OS_LINUX
#include <dlfcn.h>
#include <pthread.h>
#endif

namespace shadowlab {
namespace {

std::atomic<bool> destroyingWaits = false;

} // namespace

void waitBeforeDestroyingMutexes()
{
    destroyingWaits = true;
}

} // namespace shadowlab

#ifdef Q_OS_LINUX
// Libraries find the program's definition before the system's.
extern "C" Q_DECL_EXPORT int pthread_mutex_destroy(pthread_mutex_t* mutex) noexcept
{
    if (shadowlab::destroyingWaits) {
        // The wait is bounded, since a careless library might destroy a mutex that it holds itself.
        timespec deadline{};
        clock_gettime(CLOCK_REALTIME, &deadline);
        deadline.tv_sec += 2;
        if (pthread_mutex_timedlock(mutex, &deadline) == 0)
            pthread_mutex_unlock(mutex);
    }
    static const auto destroy = reinterpret_cast<int (*)(pthread_mutex_t*)>(dlsym(RTLD_NEXT, "pthread_mutex_destroy"));
    return destroy(mutex);
}
#endif
