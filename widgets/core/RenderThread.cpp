#include "widgets/core/RenderThread.h"

#include "widgets/core/ErrorCapture.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QPointer>

namespace shadowlab {

RenderThread::RenderThread(std::shared_ptr<RayTracer> rayTracer)
    : m_rayTracer(std::move(rayTracer)), m_surface(std::make_unique<QOffscreenSurface>()),
      m_context(std::make_unique<QOpenGLContext>())
{
    m_context->setShareContext(QOpenGLContext::globalShareContext());
    if (!m_context->create())
        throw GraphicsUnavailable::forUnsupportedDriver("this display offers no such context");
    m_surface->setFormat(m_context->format());
    m_surface->create();
    if (!m_context->makeCurrent(m_surface.get()))
        throw GraphicsUnavailable::forUnsupportedDriver("this display's context cannot be used");
    m_driver = DeviceInfo::query();
    m_context->doneCurrent();
    m_context->moveToThread(this);
    start();
}

RenderThread::~RenderThread()
{
    {
        const std::scoped_lock lock(m_mutex);
        m_isStopping = true;
    }
    m_taskPosted.notify_one();
    wait();
}

void RenderThread::post(RenderTask task)
{
    const std::scoped_lock lock(m_mutex);
    m_tasks.push_back(std::move(task));
    m_taskPosted.notify_one();
}

void RenderThread::post(QObject& receiver, std::function<Continuation(Renderer&)> task)
{
    post([this, guard = QPointer(&receiver), task = std::move(task)](Renderer& renderer) {
        QMetaObject::invokeMethod(this, [guard, continuation = task(renderer)] {
            if (guard)
                continuation();
        });
    });
}

RenderThread::RenderTask RenderThread::takeTask()
{
    std::unique_lock lock(m_mutex);
    m_taskPosted.wait(lock, [this] { return m_isStopping || !m_tasks.empty(); });
    if (m_isStopping)
        return nullptr;
    RenderTask task = std::move(m_tasks.front());
    m_tasks.pop_front();
    return task;
}

void RenderThread::run()
{
    m_context->makeCurrent(m_surface.get());
    {
        Renderer renderer(m_rayTracer);
        renderer.traceInBackground([this] { QMetaObject::invokeMethod(this, &RenderThread::raysTraced); });
        while (const RenderTask task = takeTask()) {
            // With a callback, long draws are split, so that the GUI thread can paint in between.
            renderer.optimizer().setYieldCallback([] {});
            if (const QString error = captureError([&] { task(renderer); }); !error.isEmpty())
                QMetaObject::invokeMethod(this, [this, error] { emit taskFailed(error); });
        }
    }
    m_context.reset();
}

} // namespace shadowlab
