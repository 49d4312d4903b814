#pragma once

#include "renderer/analysis/GroundTruth.h"

#include <QThreadPool>

#include <map>

namespace shadowlab {

/// Traces ground truth, synchronously or in the background, and caches the latest result for each Use. It is not
/// thread-safe.
class GroundTruthTracer {
public:
    enum class Use { ErrorView, Variants, ParameterSweep };

    explicit GroundTruthTracer(std::shared_ptr<RayTracer> rays);
    ~GroundTruthTracer();

    /// Makes find() non-blocking. `onTraced` is called on another thread when a result is ready.
    void traceInBackground(std::function<void()> onTraced);

    /// Returns null while a background trace is running. Cancels the previous request for this use.
    std::shared_ptr<const VisibilityBuffer> find(Use use, const Scene& scene, glm::ivec2 size);
    /// Cancels or frees this use's result, unless another use shares it.
    void release(Use use) { m_traces.erase(use); }

private:
    struct Trace;
    std::shared_ptr<Trace> start(const Scene& scene, glm::ivec2 size);

    std::shared_ptr<RayTracer> m_rays;
    std::function<void()> m_onTraced;
    QThreadPool m_threads; ///< They trace the rows.
    QThreadPool m_queue;   ///< Starts each trace and waits; waiting in the row pool could deadlock.
    std::map<Use, std::shared_ptr<Trace>> m_traces; ///< After the threads, so that they are stopped and then joined.
};

} // namespace shadowlab
