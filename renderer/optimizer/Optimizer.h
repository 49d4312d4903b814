#pragma once

#include "renderer/frame/FramePlan.h"
#include "renderer/frame/PassExecutor.h"
#include "renderer/frame/RenderContext.h"

#include <QFlags>

namespace shadowlab {

/// How far a frame may depart from the full meshes.
enum class Quality {
    Exact,       ///< Not at all: for lessons, the probe, and comparisons with ground truth.
    Normal,      ///< While a light or an object moves, shadow maps may use simplified casters.
    Interactive, ///< During a drag, every view may use simplified meshes.
};

enum class Optimization {
    TriangleCulling = 1 << 0,
    UniformHoisting = 1 << 1,
    SliceMerging = 1 << 2,
    ShadowScissor = 1 << 3,
    LevelOfDetail = 1 << 4,
};
using Optimizations = QFlags<Optimization>;

/// Turns passes into cheaper ones that give the same image. Nothing outside this directory knows how. It acts
/// only on software drivers, which pay for every triangle and pixel on the CPU.
class Optimizer {
public:
    /// Attaches itself to the executor, which must not run a pass after this is destroyed.
    explicit Optimizer(PassExecutor& executor);
    ~Optimizer();

    /// Follows the setting `optimizer`.
    void configure(const Settings& settings);
    /// Keeps these off whatever the setting is, so that a test or a benchmark can isolate each.
    void setExcluded(Optimizations excluded);
    /// Those that have changed anything since the last call.
    Optimizations takeApplied();

    /// Rewrites the scheduled passes of a whole frame.
    Passes optimize(Passes passes, const FramePlan& plan, const RenderContext& context);
    /// Simplifies the casters in the first light's shadow map. Returns whether it replaced any.
    bool simplifyCasters(Passes& passes, const RenderContext& context);
    /// The state to draw at Quality::Interactive, if that differs.
    std::optional<SceneState> simplifyScene(const SceneState& state, glm::ivec2 imageSize);

    /// From now on no call waits for a mesh to be simplified.
    void simplifyInBackground();
    /// On a software driver, long work is then cut into batches, and `yield` is called between them. Other threads can
    /// draw meanwhile, and it may throw to cancel the frame.
    void setYieldCallback(std::function<void()> yield);

private:
    struct Private;
    std::unique_ptr<Private> m_private;
};

} // namespace shadowlab
