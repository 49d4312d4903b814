#include "widgets/core/Job.h"

#include "widgets/core/ErrorCapture.h"

namespace shadowlab {

Job::~Job()
{
    m_stop.request_stop();
    m_threads.waitForDone();
}

void Job::start(const QString& title, Work work)
{
    m_stop.request_stop();
    m_stop = {};
    m_isRunning = true;
    emit progressed(title, 0);

    const std::stop_token stop = m_stop.get_token();
    const auto postToGuiThread = [this, stop](const Finish& action) {
        QMetaObject::invokeMethod(this, [=] {
            if (!stop.stop_requested())
                action();
        });
    };
    const Progress progress{[=, this](const QString& activity, double fraction) {
                                postToGuiThread(
                                    [=, this] { emit progressed(title + ": " + activity.toLower(), fraction); });
                            },
                            stop};
    m_threads.start([=, this, work = std::move(work)] {
        if (stop.stop_requested())
            return;
        Finish finish;
        try {
            if (const QString error = captureError([&] { finish = work(progress); }); !error.isEmpty())
                finish = [this, error] { emit failed(error); };
        } catch (const Cancelled&) {
            return;
        }
        postToGuiThread([=, this] {
            m_isRunning = false;
            finish();
            if (!m_isRunning)
                emit ended();
        });
    });
}

void Job::cancel()
{
    m_stop.request_stop();
    if (std::exchange(m_isRunning, false))
        emit ended();
}

} // namespace shadowlab
