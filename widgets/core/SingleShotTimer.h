#pragma once

#include <QTimer>

#include <functional>

namespace shadowlab {

/// Calls `onTimeout` once, `milliseconds` after the last start(). Restarting it on each change debounces the changes.
class SingleShotTimer : public QTimer {
public:
    SingleShotTimer(int milliseconds, const std::function<void()>& onTimeout)
    {
        setSingleShot(true);
        setInterval(milliseconds);
        callOnTimeout(this, onTimeout);
    }
};

} // namespace shadowlab
