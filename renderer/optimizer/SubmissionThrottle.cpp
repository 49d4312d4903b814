#include "renderer/optimizer/SubmissionThrottle.h"

#include "renderer/frame/ApplyState.h"
#include "renderer/gl/DriverLock.h"

namespace shadowlab {
namespace {

/// In triangles. A pass's first batch is short, since the driver's threads may be waiting for it. Much shorter batches
/// touch too few of its tiles to keep all threads busy.
constexpr std::size_t firstBatchSize = 7'000, laterBatchSize = 20'000;
constexpr std::size_t minTrianglesToFlush = 500;
constexpr std::size_t costPerYield = 48'000;
constexpr std::size_t pixelsPerCost = 120;
/// Of a triangle that may be long, such as the side of a shadow volume.
constexpr std::size_t longTriangleCost = 8;

} // namespace

void SubmissionThrottle::beginPass(const Pass& pass)
{
    // The driver's threads are idle until a frame's first flush. A change of target implies one anyway.
    const bool isNewTarget = std::exchange(m_previousTarget, pass.target.images()) != m_previousTarget;
    if ((isNewTarget || !m_hasFlushed) && std::min(m_costSinceYield, pass.triangleCount()) >= minTrianglesToFlush)
        flush();
    m_batchSize = firstBatchSize;
    m_trianglesSinceFlush = 0;
}

void SubmissionThrottle::submitDraw(const DrawCall& draw)
{
    const bool mayBeLong = draw.role == GeometryRole::VolumeSides || draw.role == GeometryRole::Other;
    const std::size_t triangleCost = mayBeLong ? longTriangleCost : 1;
    for (std::size_t submitted = 0, count = 0; submitted < draw.count; submitted += count) {
        const std::size_t maxTriangles = m_yield ? std::min(m_batchSize, costPerYield / triangleCost) : m_batchSize;
        count = std::min(maxTriangles / 2 * 6, draw.count - submitted); // Whole triangles, and whole lines.
        drawElements(draw.primitive, draw.first + submitted, count);

        m_trianglesSinceFlush += count / 3;
        if (m_trianglesSinceFlush >= m_batchSize) {
            m_batchSize = laterBatchSize;
            flush();
        }
        addCost(count / 3 * triangleCost);
    }
}

void SubmissionThrottle::endPass(const Pass& pass)
{
    addCost(pass.target.scissor.value_or(pass.target.viewport()).area() / pixelsPerCost);
}

void SubmissionThrottle::endFrame()
{
    m_trianglesSinceFlush = m_costSinceYield = 0;
    m_hasFlushed = false;
}

void SubmissionThrottle::flush()
{
    m_hasFlushed = true;
    m_trianglesSinceFlush = 0;
    glFlush();
}

void SubmissionThrottle::addCost(std::size_t cost)
{
    m_costSinceYield += cost;
    if (!m_yield)
        return;
    if (m_costSinceYield < costPerYield) {
        DriverLock::runUnlocked([] {}); // Lets a waiting thread draw.
        return;
    }
    m_costSinceYield = 0;
    // Waiting for the newest batch too would leave the driver's threads idle while the next is set up.
    const FenceSync older = std::exchange(m_previousFence, FenceSync(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)));
    flush();
    DriverLock::runUnlocked([&] {
        if (older)
            glClientWaitSync(older.get(), 0, GL_TIMEOUT_IGNORED);
        m_yield();
    });
}

} // namespace shadowlab
