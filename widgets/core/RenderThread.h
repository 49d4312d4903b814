#pragma once

#include "renderer/views/Renderer.h"

#include <QThread>

#include <condition_variable>
#include <deque>

class QOffscreenSurface;
class QOpenGLContext;

namespace shadowlab {

/// Owns the window's Renderer and its OpenGL context, and runs tasks with them in FIFO order.
class RenderThread : public QThread {
    Q_OBJECT

public:
    using RenderTask = std::function<void(Renderer&)>;
    using Continuation = std::function<void()>;

    /// Throws GraphicsUnavailable.
    explicit RenderThread(std::shared_ptr<RayTracer> rayTracer);
    ~RenderThread() override;

    const DeviceInfo& driver() const { return m_driver; }

    /// An InputError from `task` is reported through taskFailed().
    void post(RenderTask task);
    /// Also calls the continuation that `task` returns, on the GUI thread, unless `receiver` has been destroyed.
    void post(QObject& receiver, std::function<Continuation(Renderer&)> task);

signals:
    void taskFailed(const QString& message);
    /// More rays have been traced in the background, so the same state now gives a more complete frame.
    void raysTraced();

private:
    void run() override;
    /// Blocks until there is a task. Returns null when the thread must stop.
    RenderTask takeTask();

    std::shared_ptr<RayTracer> m_rayTracer;
    std::unique_ptr<QOffscreenSurface> m_surface;
    std::unique_ptr<QOpenGLContext> m_context;
    DeviceInfo m_driver;

    std::mutex m_mutex; ///< Guards the members below.
    std::condition_variable m_taskPosted;
    std::deque<RenderTask> m_tasks;
    bool m_isStopping = false;
};

} // namespace shadowlab
