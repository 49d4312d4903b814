#pragma once

#include "renderer/frame/FramePlan.h"
#include "renderer/frame/PassExecutor.h"
#include "renderer/frame/RenderContext.h"

namespace shadowlab {

/// A frame whose passes have just run with a mask, so that its buffers can be queried.
/// Like the mask, every query concerns the first light.
struct ExecutedFrame {
    PassExecutor& executor;
    const RenderContext& context;
    const FramePlan& plan;
    std::optional<std::size_t> stepCount;
    const RayScene& rays;

    const SceneState& state() const { return context.state; }
    const Light& light() const { return context.scene.lights.front(); }
    const Object& getObject(const Hit& hit) const { return context.scene.objects[hit.object]; }

    /// The viewport that the surfaces were drawn with, if a mistake has made it differ from the image.
    std::optional<PixelRect> getCameraViewport() const;
    /// The eye ray that a pixel shows. Pixels count from the top left.
    Segment getEyeRay(glm::ivec2 pixel, glm::vec2 offset = {}) const;

    /// One of the plan's passes, with only the triangles that it has drawn so far.
    Pass getExecutedPart(const Pass& pass) const;
    bool isDone(const Pass& pass) const;
    /// No pass that is still to run would change the first light's visibility.
    bool isVisibilityFinal() const;

    /// Runs a query with the user's shader overrides, unless it has its own.
    void run(Pass query) const;
    /// Runs a query whose scissor is one pixel, and returns what it wrote there.
    glm::vec4 queryFragment(const Pass& query) const;
};

} // namespace shadowlab
