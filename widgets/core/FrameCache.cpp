#include "widgets/core/FrameCache.h"

#include <algorithm>

namespace shadowlab {
namespace {

std::size_t estimateBytes(const Frame& frame)
{
    const auto estimateImageBytes = [](const ViewImage& image) {
        const glm::ivec2 size = image.texture ? image.texture->size : glm::ivec2(0);
        return sizeof(Rgba) * size.x * size.y + sizeof(float) * image.values.cells.size();
    };
    std::size_t bytes = 0;
    for (const ViewImage& image : frame.images)
        bytes += estimateImageBytes(image);
    for (const VariantResult& variant : frame.variants)
        bytes += estimateImageBytes(variant.image);
    return bytes;
}

} // namespace

bool FrameCache::matchesExceptForPass(FrameRequest request) const
{
    if (!m_lastRequest)
        return false;
    request.state.pass = m_lastRequest->state.pass;
    return request == *m_lastRequest;
}

std::shared_ptr<const Frame> FrameCache::lookUp(const FrameRequest& request)
{
    // An identical request is an explicit refresh.
    if (!matchesExceptForPass(request) || request == m_lastRequest)
        m_frames.clear();
    m_lastRequest = request;
    const auto entry =
        std::ranges::find_if(m_frames, [&](const auto& frame) { return frame->state.pass == request.state.pass; });
    if (entry == m_frames.end())
        return nullptr;
    m_frames.splice(m_frames.begin(), m_frames, entry);
    return m_frames.front();
}

void FrameCache::insert(const FrameRequest& request, std::shared_ptr<const Frame> frame)
{
    if (!matchesExceptForPass(request) || frame->usesLodCasters || frame->hasPendingRays())
        return;
    constexpr std::size_t minFrameCount = 2, maxFrameCount = 12;
    const std::size_t capacity = std::clamp(m_maxBytes / (estimateBytes(*frame) + 1), minFrameCount, maxFrameCount);
    m_frames.remove_if([&](const auto& other) { return other->state.pass == request.state.pass; });
    m_frames.push_front(std::move(frame));
    m_frames.resize(std::min(m_frames.size(), capacity));
}

} // namespace shadowlab
