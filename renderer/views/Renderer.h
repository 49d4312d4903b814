#pragma once

#include "renderer/analysis/CrossSection.h"
#include "renderer/frame/FramePlan.h"
#include "renderer/optimizer/Optimizer.h"
#include "renderer/scene/Simplify.h"
#include "renderer/views/PassReports.h"
#include "renderer/views/VariantRenderer.h"

namespace shadowlab {

/// Optional results of a frame. Only those that are enabled are computed.
struct RenderOptions {
    bool section = false; ///< Implied by a request for View::Section.
    bool passReports = false;
    bool isStill = false; ///< Nothing moves, so there is time for the setting `antialiasing`.
    Quality quality = Quality::Normal;
    std::vector<Variant> variants;
    glm::ivec2 variantSize{0}; ///< Zero selects the camera view's size.

    bool operator==(const RenderOptions&) const = default;
};

/// The results of rendering one SceneState.
struct Frame {
    SceneState state;
    FramePlan plan;
    std::optional<std::size_t> steps; ///< How many of the plan's passes were run, if it is stepped.
    std::set<QString> reused;         ///< The ids of passes whose cached result was valid.
    bool usesLodCasters = false;      ///< The shadow map used LOD casters. A repeated render uses the full meshes.
    bool isAntialiased = false;
    std::vector<ViewImage> images; ///< In the order of the requests.

    std::optional<Probe> probe;          ///< If the state has a pinned point.
    std::optional<CrossSection> section; ///< If requested. It needs a probe point and a light.
    std::vector<PassCost> passReports;   ///< One for each of the plan's passes, if they were asked for.
    std::vector<VariantResult> variants; ///< In the order in which they were asked for.

    /// Returns null if `view` was not requested.
    const ViewImage* findViewImage(View view) const;
    /// Whether ray tracing is incomplete, so that rendering the same state again will refine the frame.
    bool hasPendingRays() const;
    /// Whether RenderOptions::isStill would improve an image.
    bool lacksAntialiasing() const;
};

/// Renders scene states for the window and the command line, running only the passes that the requested views need. An
/// OpenGL context must be current on the calling thread for the lifetime of the renderer and its frames' textures.
class Renderer {
public:
    /// Throws GraphicsUnavailable.
    explicit Renderer(std::shared_ptr<RayTracer> rays = std::make_shared<RayTracer>()) : m_caches{std::move(rays)} {}

    /// Throws InputError if `state` exceeds the driver's limits.
    Frame render(const SceneState& state, const std::vector<ViewRequest>& requests, const RenderOptions& options = {});

    /// Makes ground truth asynchronous: until it is ready, the error view shows a status and error counts are absent.
    /// `onTraced` is called on another thread when a trace completes, and the caller should then render again.
    /// Ray-traced penumbras become progressive, and `onTraced` is also called after each batch of samples but the last.
    void traceInBackground(std::function<void()> onTraced);

    /// Starts to build the LOD meshes for Quality::Interactive.
    void prepareInteractiveLod(const SceneState& state, const std::vector<ViewRequest>& requests);

    /// Adds the next sample to `sweep`, which must be incomplete. Returns false if ground truth is not ready.
    bool advance(ParameterSweep& sweep, const SceneState& state, glm::ivec2 size);

    PassExecutor& executor() { return m_executor; }
    Optimizer& optimizer() { return m_optimizer; }
    Caches& caches() { return m_caches; }

private:
    /// Returns `options.quality`, or a higher one when probing, stepping, zooming, measuring or changing settings.
    Quality selectQuality(const SceneState& state, const std::vector<ViewRequest>& requests,
                          const RenderOptions& options) const;

    PassExecutor m_executor;
    Optimizer m_optimizer{m_executor};
    Caches m_caches;
    GroundTruthTracer m_groundTruth{m_caches.rays};
    VariantRenderer m_variantRenderer{m_executor, m_optimizer, m_caches, m_groundTruth};
    PassReporter m_reporter;
    std::optional<SceneState> m_lastState;
    std::function<void()> m_requestRefinement;
};

} // namespace shadowlab
