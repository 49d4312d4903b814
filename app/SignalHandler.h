#pragma once

#include <mutex>
#include <stop_token>
#include <thread>

namespace shadowlab {

/// While an instance exists, SIGINT and SIGTERM request cancellation, so that the command unwinds and removes its
/// temporary files. After a timeout of one second the process is terminated, but never while a result is being written.
class SignalHandler {
public:
    /// `onInterrupted` is called just before a signal ends the process.
    explicit SignalHandler(void (*onInterrupted)());
    /// Re-raises a caught signal, so that the calling shell sees it.
    ~SignalHandler();

    static std::stop_token token();
    /// Throws Cancelled if a signal was caught. Otherwise termination is deferred until the lock is released.
    [[nodiscard]] static std::unique_lock<std::mutex> deferTermination();

private:
    void (*m_onInterrupted)();
    std::jthread m_watcher;
};

} // namespace shadowlab
