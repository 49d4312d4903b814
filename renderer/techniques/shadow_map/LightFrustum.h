#pragma once

#include "renderer/frame/RenderContext.h"

namespace shadowlab {

/// One of a light's maps, and the slice of the camera's frustum that it covers.
struct Cascade {
    glm::vec2 low{-1}, high{1}; ///< The corners of its square, as those of LightFrustum.
    float from = 0, to = 1;     ///< Distances in front of the camera.
};

/// What a light's shadow map covers.
struct LightFrustum {
    /// One for each face: a single map, the six of a cube map in OpenGL's order, or the cascades.
    std::vector<glm::mat4> viewFromWorld;
    bool perspective = true;
    /// The corners of its cross-section: at distance 1, or at any distance if it is orthographic.
    glm::vec2 low{-1}, high{1};
    float nearPlane = 1, farPlane = 2;

    /// The depth range of the casters and their shadows. It gives nearPlane and farPlane, unless map.near or map.far is
    /// set.
    float fittedNear = 1, fittedFar = 2;
    float sceneFar = 2; ///< The distance of the farthest surface.
    bool missesCasters = false;

    /// Nearest first, and empty for a single map. All use nearPlane and farPlane. `low` and `high` are the first one's.
    std::vector<Cascade> cascades;
    glm::vec4 cameraPlane{0}; ///< With cascades, it gives a point's distance in front of the camera.

    int faces() const { return int(viewFromWorld.size()); }
    bool isCube() const { return viewFromWorld.size() == 6; }
    float aspect() const { return (high.x - low.x) / (high.y - low.y); }
    /// How many times wider than the first face's this face's texels are.
    float getRelativeTexelWidth(int face) const;

    glm::mat4 makeProjection(float nearDistance, float farDistance, std::size_t face = 0) const;
    ViewProjection viewpoint(std::size_t face = 0) const
    {
        return {viewFromWorld[face], makeProjection(nearPlane, farPlane, face)};
    }
};

enum class FrustumUse {
    Shadows,   ///< The frustum contains the shadow casters.
    Projector, ///< It is the projector's beam, so it is square and reaches whatever the beam falls on.
};

/// The tighter the frustum, the more texels and depth precision the casters get.
LightFrustum fitLightFrustum(const RenderContext& context, const Light& light, FrustumUse use);

} // namespace shadowlab
