#pragma once

#include "renderer/frame/PassExecutor.h"
#include "renderer/frame/RenderContext.h"

#include <QImage>

#include <stop_token>

namespace shadowlab {

/// By pass index: the pass's target after the pass has run.
using PassThumbnails = std::map<std::size_t, QImage>;

inline constexpr glm::ivec2 maxPassThumbnailSize{320, 200};

/// Runs the passes of `state` at a low resolution, up to the last of `passIndices`, and returns the thumbnails of
/// those. Throws Cancelled when `cancellation` is requested.
PassThumbnails renderPassThumbnails(PassExecutor& executor, Caches& caches, const SceneState& state,
                                    const std::set<std::size_t>& passIndices, const std::stop_token& cancellation = {});

} // namespace shadowlab
