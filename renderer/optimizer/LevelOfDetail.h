#pragma once

#include "renderer/frame/Pass.h"
#include "renderer/scene/Mesh.h"
#include "renderer/scene/SceneState.h"

#include <QFuture>

namespace shadowlab {

/// Replaces dense meshes by simplified ones whose error, projected onto the target, stays under a number of pixels.
class LevelOfDetail {
public:
    /// From now on no call waits for a mesh to be simplified: the full one serves until then.
    void simplifyInBackground() { m_isBlocking = false; }

    /// Simplifies the casters of a shadow map's pass to within half a texel. Returns whether it replaced any.
    bool simplifyCasters(Pass& depthPass);
    /// The state with its meshes simplified to within a pixel, or nothing if that would save little.
    std::optional<SceneState> simplifyScene(SceneState state, glm::ivec2 imageSize);

    /// Frees the levels of meshes that no longer exist.
    void dropUnused();

private:
    struct Level {
        float error; ///< In the mesh's own units.
        QFuture<SharedMesh> mesh;
    };

    /// The coarsest level that is within `maxError` of the mesh. Null if there is none, or none yet.
    SharedMesh findLevel(const SharedMesh& mesh, float maxError);

    std::map<std::weak_ptr<const Mesh>, std::vector<Level>, std::owner_less<>> m_levels;
    bool m_isBlocking = true;
};

} // namespace shadowlab
