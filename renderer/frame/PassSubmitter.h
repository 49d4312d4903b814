#pragma once

#include "renderer/frame/ApplyState.h"

namespace shadowlab {

class Program;

/// The executor's extension points. This class submits every pass as it is written, and the optimizer overrides it.
class PassSubmitter {
public:
    virtual ~PassSubmitter() = default;

    /// Returns an equivalent pass to draw instead, if there is one. It must make no OpenGL call.
    virtual std::optional<Pass> preparePass(const Pass&) { return std::nullopt; }
    /// Returns an equivalent program to use instead of the draw call's own, or null.
    virtual const Program* findProgram(const Pass&, const DrawCall&) { return nullptr; }

    virtual void beginPass(const Pass&) {}
    /// The draw call's program, state and buffers are bound.
    virtual void submitDraw(const DrawCall& draw) { drawElements(draw.primitive, draw.first, draw.count); }
    virtual void endPass(const Pass&) {}
    virtual void endFrame() {}
    /// Forgets the work of earlier passes, before a frame that is timed.
    virtual void clearCaches() {}
};

} // namespace shadowlab
