// Qt is not instrumented and implements its own locks, so ThreadSanitizer misses its synchronization and reports false
// races. The linker's --wrap redirects those calls here, where the happens-before edges are annotated. Unlike a
// suppression, this keeps both sides checked. The symbols are those of Qt 6.4.

#include <QCoreApplication>
#include <QThreadPool>

#include <functional>
#include <sanitizer/tsan_interface.h>
#include <sched.h>

/// Declares the real function as `name##InQt`, and begins the definition of its wrapper.
#define WRAP(Result, name, symbol, parameters)                                                                         \
    Result name##InQt parameters asm("__real_" symbol);                                                                \
    Result name parameters asm("__wrap_" symbol);                                                                      \
    Result name parameters

namespace shadowlab::tsan {

char queuedCalls, startedTasks, results;

// Posting a call happens before it runs. Its captures are reference-counted inside Qt, and either thread may destroy
// them.

WRAP(bool, invoke, "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv",
     (QObject * receiver, void* slot, Qt::ConnectionType type, void* result))
{
    __tsan_release(&queuedCalls);
    const bool isInvoked = invokeInQt(receiver, slot, type, result);
    __tsan_acquire(receiver);
    return isInvoked;
}

class QueuedCallWatch : public QObject {
    using QObject::QObject;

    bool eventFilter(QObject* receiver, QEvent* event) override
    {
        if (event->type() != QEvent::MetaCall)
            return false;
        __tsan_acquire(&queuedCalls);
        receiver->event(event);
        __tsan_release(receiver);
        return true;
    }
};

void watchQueuedCalls()
{
    qApp->installEventFilter(new QueuedCallWatch(qApp));
}
Q_COREAPP_STARTUP_FUNCTION(watchQueuedCalls)

// start() happens before a pool's task, which happens before waitForDone() returns.

void* getCompletionTag(QThreadPool* pool)
{
    return reinterpret_cast<char*>(pool) + 1;
}

/// A std::function would be read before the acquire annotation could run.
class Task : public QRunnable {
public:
    Task(QThreadPool* pool, std::function<void()> work) : m_pool(pool), m_work(std::move(work)) {}

    [[gnu::no_sanitize("thread")]] void run() override
    {
        __tsan_acquire(this);
        std::exchange(m_work, nullptr)();
        __tsan_release(getCompletionTag(m_pool));
    }

private:
    QThreadPool* m_pool;
    std::function<void()> m_work;
};

WRAP(void, startRunnable, "_ZN11QThreadPool5startEP9QRunnablei", (QThreadPool * pool, QRunnable* task, int priority))
{
    __tsan_release(task);
    __tsan_release(&startedTasks);
    startRunnableInQt(pool, task, priority);
}

WRAP(void, startFunction, "_ZN11QThreadPool5startESt8functionIFvvEEi",
     (QThreadPool * pool, std::function<void()> work, int priority))
{
    startRunnable(pool, new Task(pool, std::move(work)), priority);
}

WRAP(bool, waitForPool, "_ZN11QThreadPool11waitForDoneEi", (QThreadPool * pool, int milliseconds))
{
    const bool done = waitForPoolInQt(pool, milliseconds);
    __tsan_acquire(getCompletionTag(pool));
    return done;
}

WRAP(void, destroyPool, "_ZN11QThreadPoolD1Ev", (QThreadPool * pool))
{
    destroyPoolInQt(pool);
    __tsan_acquire(getCompletionTag(pool));
}

// A parallel loop's start happens before its threads. Each calls isCanceled() after every work item.

WRAP(void, runLoop, "_ZN12QtConcurrent16ThreadEngineBase3runEv", (QRunnable * loop))
{
    __tsan_acquire(loop);
    runLoopInQt(loop);
}

WRAP(bool, isLoopCancelled, "_ZN12QtConcurrent16ThreadEngineBase10isCanceledEv", (QRunnable * loop))
{
    __tsan_release(&results);
    return isLoopCancelledInQt(loop);
}

// A future's task calls isCanceled() first and reportFinished() last.

WRAP(bool, isFutureCancelled, "_ZNK20QFutureInterfaceBase10isCanceledEv", (const void* future))
{
    __tsan_acquire(&startedTasks);
    return isFutureCancelledInQt(future);
}

WRAP(void, finishFuture, "_ZN20QFutureInterfaceBase14reportFinishedEv", (void* future))
{
    __tsan_release(&results);
    finishFutureInQt(future);
}

WRAP(void, waitForFuture, "_ZN20QFutureInterfaceBase15waitForFinishedEv", (void* future))
{
    waitForFutureInQt(future);
    __tsan_acquire(&results);
}

} // namespace shadowlab::tsan

// Qt spawns children with CLONE_VM, which makes the sanitizer confuse parent and child. This replacement for clone()
// clears that flag.
using ChildMain = int (*)(void*);
int cloneInSanitizer(ChildMain start, void* stack, int flags, void* argument, int* pidfd, void* threadStorage,
                     int* childId) asm("__interceptor_clone");
[[gnu::visibility("default")]] int cloneWithoutSharedMemory(ChildMain start, void* stack, int flags, void* argument,
                                                            int* pidfd, void* threadStorage, int* childId) asm("clone");

int cloneWithoutSharedMemory(ChildMain start, void* stack, int flags, void* argument, int* pidfd, void* threadStorage,
                             int* childId)
{
    return cloneInSanitizer(start, stack, flags & ~CLONE_VM, argument, pidfd, threadStorage, childId);
}
