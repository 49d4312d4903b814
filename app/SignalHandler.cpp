#include "app/SignalHandler.h"

#include "renderer/core/Progress.h"

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <cstdio>

namespace shadowlab {
namespace {

// Signal handlers are process-wide, and may only set a lock-free flag.
std::atomic<int> caughtSignal = 0;
std::stop_source signalStopSource;
std::mutex resultMutex;

void handleSignals(void (*handler)(int))
{
    // Preserve SIG_IGN, which a shell sets for background jobs.
    for (const int signal : {SIGINT, SIGTERM})
        if (std::signal(signal, handler) == SIG_IGN)
            std::signal(signal, SIG_IGN);
}

void terminateBySignal(void (*onInterrupted)())
{
    const std::scoped_lock lock(resultMutex);
    onInterrupted();
    std::fflush(stdout);
    handleSignals(SIG_DFL);
    std::raise(caughtSignal);
}

void watchForSignal(const std::stop_token& done, void (*onInterrupted)())
{
    using namespace std::chrono_literals;
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any never;
    const auto sleepUnlessDone = [&](auto time) {
        return !never.wait_for(lock, done, time, [&] { return done.stop_requested(); });
    };
    while (caughtSignal == 0)
        if (!sleepUnlessDone(20ms))
            return;
    signalStopSource.request_stop();
    if (sleepUnlessDone(1s))
        terminateBySignal(onInterrupted);
}

} // namespace

SignalHandler::SignalHandler(void (*onInterrupted)())
    : m_onInterrupted(onInterrupted), m_watcher(watchForSignal, onInterrupted)
{
    handleSignals([](int signal) { caughtSignal = signal; });
}

SignalHandler::~SignalHandler()
{
    m_watcher = {};
    handleSignals(SIG_DFL);
    if (caughtSignal != 0)
        terminateBySignal(m_onInterrupted);
}

std::stop_token SignalHandler::token()
{
    return signalStopSource.get_token();
}

std::unique_lock<std::mutex> SignalHandler::deferTermination()
{
    if (caughtSignal != 0)
        throw Cancelled();
    return std::unique_lock(resultMutex);
}

} // namespace shadowlab
