#include "renderer/analysis/GroundTruthTracer.h"

#include <future>

namespace shadowlab {

/// A trace request and its result. The trace is cancelled when the last reference is released.
struct GroundTruthTracer::Trace {
    ~Trace() { stop.request_stop(); }

    Scene scene;
    glm::ivec2 size{0};
    std::stop_source stop;
    std::shared_future<std::shared_ptr<const VisibilityBuffer>> result;
};

GroundTruthTracer::GroundTruthTracer(std::shared_ptr<RayTracer> rays) : m_rays(std::move(rays)) {}

GroundTruthTracer::~GroundTruthTracer() = default;

void GroundTruthTracer::traceInBackground(std::function<void()> onTraced)
{
    m_onTraced = std::move(onTraced);
    // Leave one core for rendering, and trace at a lower priority on the others.
    m_threads.setMaxThreadCount(std::max(1, QThread::idealThreadCount() - 1));
    m_threads.setThreadPriority(QThread::LowestPriority);
    m_queue.setMaxThreadCount(1);
}

std::shared_ptr<GroundTruthTracer::Trace> GroundTruthTracer::start(const Scene& scene, glm::ivec2 size)
{
    auto trace = std::make_shared<Trace>();
    trace->scene = scene;
    trace->size = size;
    const std::stop_token stop = trace->stop.get_token();
    const auto work =
        std::make_shared<std::packaged_task<std::shared_ptr<const VisibilityBuffer>()>>([this, scene, size, stop] {
            return std::make_shared<const VisibilityBuffer>(
                traceGroundTruth(*m_rays->prepare(scene), scene, size, m_threads, stop));
        });
    trace->result = work->get_future();
    if (!m_onTraced) {
        (*work)();
        return trace;
    }
    m_queue.start([work, stop, onTraced = m_onTraced] {
        if (!stop.stop_requested())
            (*work)();
        if (!stop.stop_requested())
            onTraced();
    });
    return trace;
}

std::shared_ptr<const VisibilityBuffer> GroundTruthTracer::find(Use use, const Scene& scene, glm::ivec2 size)
{
    const auto same = std::ranges::find_if(
        m_traces, [&](const auto& entry) { return entry.second->size == size && entry.second->scene == scene; });
    std::shared_ptr<Trace> trace = same == m_traces.end() ? nullptr : same->second;
    release(use);
    if (!trace)
        trace = start(scene, size);
    m_traces[use] = trace;
    return trace->result.wait_for(std::chrono::seconds(0)) == std::future_status::ready ? trace->result.get() : nullptr;
}

} // namespace shadowlab
