#pragma once

#include "renderer/scene/Scene.h"

namespace shadowlab {

/// The minimum extrusion distances of a shadow model under a directional light.
///
/// A z-pass volume has no far cap. A view ray that enters through the open end crosses one side face with no matching
/// crossing, which produces an echo: a false shadow of the caster. No camera above the ground sees one if the extruded
/// silhouette lies beyond the last receiver along each light ray, or below the scene where there is no receiver.
struct RequiredExtrusion {
    float forZPass = 0; ///< Extrudes the silhouette edges past the receivers.
    float forZFail = 0; ///< Extrudes all edges past the receivers, as the far cap requires.
};

class ExtrusionEstimator {
public:
    /// `direction` is the direction in which the light travels.
    ExtrusionEstimator(const Scene& scene, glm::vec3 direction);

    /// Returns nullopt if the light is at or below the horizon, where no finite distance is sufficient.
    std::optional<RequiredExtrusion> estimateExtrusion(const Mesh& model, const glm::mat4& worldFromModel) const;

private:
    glm::mat4 m_lightFromWorld; ///< Light rays travel along +z in light space.
    glm::vec3 m_direction;
    float m_minHeight;
    std::vector<std::array<glm::vec3, 3>> m_receivers; ///< In light space.
};

} // namespace shadowlab
