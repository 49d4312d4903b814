#pragma once

#include "renderer/core/Progress.h"

#include <QObject>
#include <QThreadPool>

namespace shadowlab {

/// Runs one background task at a time. Starting a task cancels the previous one.
class Job : public QObject {
    Q_OBJECT

public:
    /// Runs on the GUI thread, unless the job was cancelled.
    using Finish = std::function<void()>;
    /// Runs on a worker thread. It may throw InputError or Cancelled.
    using Work = std::function<Finish(const Progress&)>;

    ~Job() override;

    void start(const QString& title, Work work);
    void cancel();
    bool isRunning() const { return m_isRunning; }

signals:
    void progressed(const QString& text, double fraction);
    void failed(const QString& message);
    /// Emitted after success, failure or cancellation.
    void ended();

private:
    std::stop_source m_stop;
    bool m_isRunning = false;
    QThreadPool m_threads;
};

} // namespace shadowlab
