#pragma once

#include "lessons/Lesson.h"
#include "widgets/core/Job.h"
#include "widgets/core/RenderThread.h"
#include "widgets/core/Session.h"

namespace shadowlab {

/// Exports figures and handouts in the background.
class Exporter {
public:
    Exporter(Session& session, RenderThread& renderThread, QWidget& window);

    Job& job() { return m_job; }

    /// A view is rendered again at print resolution. Any other panel is grabbed from the screen.
    void copyImage(QWidget& panel);
    void askToSaveImage(QWidget& panel);
    void askToSaveHandout(const std::vector<Lesson>& lessons);

private:
    void renderImage(QWidget& panel, const std::function<void(const QImage&)>& use);
    /// Called on the job's thread. Blocks while the render thread runs `work`, and rethrows its exceptions.
    void runWithSeparateRenderer(const std::function<void(Renderer&)>& work);

    Session& m_session;
    RenderThread& m_renderThread;
    QWidget& m_window;
    Job m_job;
};

} // namespace shadowlab
