#pragma once

#include "renderer/frame/Pass.h"
#include "renderer/scene/Scene.h"

namespace shadowlab {

namespace feature {
inline constexpr ShaderFeature alphaTest{"ALPHA_TEST"}, textured{"TEXTURED"}, vertexColors{"VERTEX_COLORS"};
inline constexpr ShaderFeature plane{"PLANE"}; ///< The surface has one normal, which needs no derivatives.
} // namespace feature

/// The object with its materials, for surface.vert.
std::vector<DrawCall> buildSurfaceDraws(const Object& object, double time);
/// Its shape and its alpha test alone, so that a change of colour does not invalidate a shadow map.
std::vector<DrawCall> buildShapeDraws(const Object& object, double time);

inline bool isSurface(const Object& object)
{
    return object.visible && !object.backdrop;
}

inline bool isSky(const Object& object)
{
    return object.visible && object.backdrop;
}

inline bool isCaster(const Object& object)
{
    return object.casts && !object.backdrop;
}

std::vector<DrawCall> buildSceneDraws(const Scene& scene, bool (*isIncluded)(const Object&),
                                      std::vector<DrawCall> (*buildDraws)(const Object&, double));
/// The objects that are backdrops, and the backdrop layers of the others.
std::vector<DrawCall> buildSkyDraws(const Scene& scene);
/// The objects' translucent layers, from back to front. They output premultiplied alpha.
std::vector<DrawCall> buildTranslucentDraws(const Scene& scene, bool (*isIncluded)(const Object&));

} // namespace shadowlab
