#pragma once

#include <glm/glm.hpp>

namespace shadowlab {

inline constexpr std::size_t maxLights = 4;

struct Light {
    enum class Type { Point, Directional, Spot };

    Type type = Type::Point;
    glm::vec3 position{-8, 7, 6};  ///< Point and spot.
    glm::vec3 direction{1, -1, 0}; ///< Directional: the direction of the light rays.
    glm::vec3 target{0};           ///< Spot.
    float fov = 45;                ///< Spot: the cone's full angle, in degrees.
    bool square = false;           ///< Spot: a projector's square cone in place of a cone.
    glm::vec3 color{1};
    float radius = 0; ///< Of a disc facing each receiver; at distance 1 for a directional light.

    /// The diffuse intensity on a white surface that faces the light. With the ambient term it sums to about 1.
    glm::vec3 strength() const { return 0.72f * color; }

    /// The position with w = 1, or the unit direction towards the light with w = 0.
    glm::vec4 homogeneous() const;
    /// Not normalised: for a light with a position it ends there.
    glm::vec3 towardsLight(glm::vec3 point) const;

    /// A point is inside a spot light's cone if its x and y are within 1 after this matrix and the perspective divide.
    glm::mat4 coneFromWorld() const;
    /// The cosine of the angle between `normal` and the direction to the light.
    float getIncidenceCosine(glm::vec3 point, glm::vec3 normal) const;
    /// As in phong.glsl, an edge-on surface counts as facing away.
    bool isFacedBy(glm::vec3 point, glm::vec3 normal) const { return getIncidenceCosine(point, normal) > 0.002f; }
    bool isInLightCone(glm::vec3 point) const;

    /// The position of the light's gizmo. A directional light's is at the distance `reach` from `centre`.
    glm::vec3 handle(glm::vec3 centre, float reach) const;
    void moveHandle(glm::vec3 centre, glm::vec3 to);
    /// Rotates the light about the y axis through the origin.
    void turn(float degrees);

    bool operator==(const Light&) const = default;
};

} // namespace shadowlab
