#include "renderer/frame/RenderContext.h"

#include "renderer/frame/SceneDraws.h"

namespace shadowlab {
namespace {

/// Floors and walls come last, so that the early depth test skips the shading of what the models hide.
std::vector<DrawCall> buildSortedSurfaceDraws(const Scene& scene)
{
    const auto isModel = [](const Object& object) { return isSurface(object) && !object.isPlane(); };
    const auto isPlane = [](const Object& object) { return isSurface(object) && object.isPlane(); };
    return buildSceneDraws(scene, isModel, buildSurfaceDraws) + buildSceneDraws(scene, isPlane, buildSurfaceDraws);
}

} // namespace

RenderContext::RenderContext(const SceneState& sceneState, Caches& sharedCaches, const QString& prefix,
                             glm::ivec2 imageSize, bool withMask)
    : state(sceneState), scene(state.scene), caches(sharedCaches), name(prefix), size(imageSize),
      camera(scene.camera.viewpoint(float(size.x) / float(size.y))), target(overlayTarget()), bounds(scene.bounds()),
      surfaces(buildSortedSurfaceDraws(scene))
{
    if (withMask)
        target.colors.push_back(mask());
    if (bounds.empty())
        bounds = {glm::vec3(-1), glm::vec3(1)};
}

} // namespace shadowlab
