#pragma once

#include "renderer/frame/Pass.h"

namespace shadowlab {

/// One aspect of a pass's OpenGL state, for a reader.
struct StateLine {
    QString aspect;
    QString description;
    QStringList calls;    ///< The calls that set it.
    bool changed = false; ///< Since the pass before.
    bool initial = false; ///< It is off, as in a new context.
};

/// The image's role and format.
QString describeImage(const TextureDesc& image);
QString describeSampling(const SamplerState& sampling);

/// The state of one pass of a frame. Every pass gives the same aspects in the same order.
std::vector<StateLine> describeState(const Passes& passes, std::size_t index);

} // namespace shadowlab
