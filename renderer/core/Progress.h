#pragma once

#include <QString>

#include <functional>
#include <stop_token>

namespace shadowlab {

/// Thrown by a long-running operation when it is cancelled.
struct Cancelled {};

/// Progress reporting and cancellation for a long-running operation.
struct Progress {
    std::function<void(const QString& activity, double fraction)> listener;
    std::stop_token stop;

    /// Throws Cancelled once a stop is requested.
    void report(const QString& activity, double fraction) const
    {
        if (stop.stop_requested())
            throw Cancelled();
        if (listener)
            listener(activity, fraction);
    }
};

} // namespace shadowlab
