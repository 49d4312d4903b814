#pragma once

#include "renderer/views/Renderer.h"

#include <list>

namespace shadowlab {

/// The arguments of Renderer::render().
struct FrameRequest {
    SceneState state;
    std::vector<ViewRequest> views;
    RenderOptions options;
    bool isPreview = false; ///< It is the window's first frame, with only the camera view.

    bool operator==(const FrameRequest&) const = default;
};

/// An LRU cache of frames that differ only in their pass, so that stepping back renders nothing.
class FrameCache {
public:
    explicit FrameCache(std::size_t maxBytes = 128 << 20) : m_maxBytes(maxBytes) {}

    /// Null on a miss. It empties the cache unless `request` differs from the previous one in its pass alone.
    std::shared_ptr<const Frame> lookUp(const FrameRequest& request);
    /// Ignores a frame that is stale or will still be refined.
    void insert(const FrameRequest& request, std::shared_ptr<const Frame> frame);

private:
    bool matchesExceptForPass(FrameRequest request) const;

    std::size_t m_maxBytes;
    std::optional<FrameRequest> m_lastRequest;
    std::list<std::shared_ptr<const Frame>> m_frames; ///< The most recently used is first.
};

} // namespace shadowlab
