#pragma once

#include "renderer/frame/RenderContext.h"

namespace shadowlab {

/// Moves every point along the ray from the light until it lies on the plane. A directional light has w = 0.
inline glm::mat4 makePlanarShadowMatrix(glm::vec4 plane, glm::vec4 light)
{
    return glm::dot(plane, light) * glm::mat4(1) - glm::outerProduct(light, plane);
}

/// One plane under one light.
struct PlanarReceiver {
    const Object& object;
    std::size_t lightIndex;
    glm::vec4 plane; ///< Positive on the light's side.
    QString idSuffix;

    /// The matrix for one caster, in the projection that is set.
    glm::mat4 getShadowMatrix(const RenderContext& context, const Object& caster) const;
};

std::vector<PlanarReceiver> findPlanarReceivers(const RenderContext& context, std::size_t lightIndex);

} // namespace shadowlab
