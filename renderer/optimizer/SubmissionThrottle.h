#pragma once

#include "renderer/frame/Pass.h"

#include <epoxy/gl.h>

namespace shadowlab {

/// Submits work to a software driver in batches. Such a driver sets up triangles on the calling thread and fills pixels
/// on others, but starts those only at a flush, so with one long draw call the two would not overlap.
class SubmissionThrottle {
public:
    /// `yield` is called between batches, and may throw to cancel the frame. The driver's queue is then kept short, so
    /// that other threads can draw.
    void setYieldCallback(std::function<void()> yield) { m_yield = std::move(yield); }

    void beginPass(const Pass& pass);
    void submitDraw(const DrawCall& draw);
    void endPass(const Pass& pass);
    void endFrame();

private:
    struct DeleteSync {
        void operator()(GLsync sync) const { glDeleteSync(sync); }
    };
    using FenceSync = std::unique_ptr<std::remove_pointer_t<GLsync>, DeleteSync>;

    void flush();
    /// `cost` is in units of one small triangle.
    void addCost(std::size_t cost);

    std::function<void()> m_yield;
    FenceSync m_previousFence;
    std::vector<TextureDesc> m_previousTarget;
    bool m_hasFlushed = false;
    std::size_t m_batchSize = 0, m_trianglesSinceFlush = 0, m_costSinceYield = 0;
};

} // namespace shadowlab
