#pragma once

#include "renderer/optimizer/Optimizer.h"
#include "renderer/techniques/shadow_map/ShadowMap.h"
#include "renderer/views/ViewImage.h"

namespace shadowlab {

/// The intermediate results that one frame's views share. Each is computed on first use.
class ViewContext {
public:
    ViewContext(PassExecutor& passExecutor, Optimizer& passOptimizer, const RenderContext& cameraContext);

    /// Runs the current technique's passes up to the current step.
    void runTechnique();
    /// Whether `pass` is at or before the current step.
    bool hasRun(const Pass& pass) const { return !steps || &pass < plan.passes.data() + *steps; }
    /// The first pass that draws into the camera's image.
    const Pass& getFirstCameraPass() const;
    /// Runs a view's own passes, with the user's shader overrides unless they have their own.
    void run(Passes passes);
    /// Publishes the image that these passes have drawn for `context`, antialiased if the frame is.
    std::shared_ptr<const SharedTexture> publishImage(const RenderContext& context, const Passes& passes);
    /// Likewise for the technique's own image.
    std::shared_ptr<const SharedTexture> publishCameraImage();

    bool hasShadowMap() const { return plan.findData<ShadowMap>() != nullptr; }

    /// The first light's shadow map: the current technique's, or else a fallback with the shadow mapping settings.
    const ShadowMap& map();
    /// Like map(), but also renders its texture up to the current step.
    const ShadowMap& getRenderedMap();

    /// Renders the scene with grey clay shading. The value is 0 where there is no surface.
    TextureDesc drawClay(const ViewProjection& viewpoint, glm::ivec2 size, const QString& name);
    /// Like drawClay(), but reads the result back.
    Array2D<float> clay(const ViewProjection& viewpoint, glm::ivec2 size, const QString& name);
    /// The clay shading pass. A view may add colour attachments to it.
    Pass buildClayPass(const ViewProjection& viewpoint, glm::ivec2 size, const QString& name) const;
    void runClayPass(const Pass& pass);
    /// The camera's clay and depth buffers, if this frame has rendered them at `size`.
    std::optional<RenderTarget> findClayTarget(glm::ivec2 size) const;

    PassExecutor& executor;
    Optimizer& optimizer;
    const SceneState& state;
    const RenderContext& renderContext;
    FramePlan plan;
    std::optional<std::size_t> steps;
    bool isInMotion = false; ///< The camera, a light or an object has moved, so nothing is worth caching.
    bool maySimplifyCasters = false;
    bool isAntialiased = false;
    std::set<QString> reused;
    bool usedLodCasters = false;

private:
    Passes buildSchedule();
    bool drawsMap(const Pass& pass) { return pass.target.images().front() == map().image; }

    std::vector<RenderTarget> m_clayTargets;
    std::optional<ShadowMap> m_fallbackMap;
    bool m_ranTechnique = false, m_isMapRendered = false;
};

/// The largest size with the ratio `aspect` that fits in `maxSize`.
glm::ivec2 fitToAspect(glm::ivec2 maxSize, float aspect);

} // namespace shadowlab
