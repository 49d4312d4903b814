#pragma once

#include "renderer/frame/FramePlan.h"
#include "renderer/frame/RenderContext.h"

namespace shadowlab {

/// A named point in the GLSL where a mistake attaches: one function of one file.
struct ShaderHook {
    const char* file;
    const char* function;
};

/// A planned frame, with the operations that mistakes edit it with.
struct FaultInjector {
    const RenderContext& context;
    /// Plans a state with no mistake, for the context's own images and camera.
    std::function<FramePlan(const SceneState&)> buildPlan;
    SceneState state;
    FramePlan plan = buildPlan(state);

    /// Those of every light.
    std::vector<Pass*> findPasses(PassRole role);
    /// Gives the function another body in every pass with that role. The built-in file must define it. If the user's
    /// version of the file does not, the passes are left as they are.
    void replaceFunctionBody(PassRole role, const ShaderHook& hook, const QString& body);
    /// Runs passes of an earlier frame first, so that what they leave in the buffers is the same on every run.
    void prependEarlierFrame(Passes earlier);
};

/// The state as it was before its lights moved to where they are.
SceneState withEarlierLights(SceneState state);

} // namespace shadowlab
