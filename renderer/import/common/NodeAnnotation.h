#pragma once

#include "renderer/scene/Light.h"

#include <limits>
#include <optional>
#include <vector>

namespace shadowlab {

/// A camera as a model file defines it.
struct FileCamera {
    glm::dvec3 position{0}, direction{0, 0, -1};
    double verticalFov = 0;        ///< In radians.
    double orthographicHeight = 0; ///< Of the whole view, in world units. Zero for a perspective camera.
    bool isActive = false;         ///< The file selects it among its cameras.
};

/// A light as a model file defines it.
struct FileLight {
    Light::Type type = Light::Type::Point;
    glm::dvec3 position{0}, direction{0, 0, -1};
    glm::dvec3 color{1};             ///< Multiplied by the intensity.
    double coneAngle = 0;            ///< The full angle, in radians.
    glm::dvec3 attenuation{1, 0, 0}; ///< The constant, linear and quadratic coefficients of the distance.
    double range = std::numeric_limits<double>::infinity();
};

/// The properties of one scene graph node that Assimp omits or misreads.
struct NodeAnnotation {
    bool isHidden = false;                  ///< Applies to this node's meshes and lights, not to its children.
    std::optional<glm::dmat4> rootFromNode; ///< Replaces Assimp's transform.
    std::vector<glm::dmat4> meshTransforms; ///< To the node's space, one for each instance. Empty means identity.
    std::vector<FileCamera> cameras;        ///< In the node's space.
    std::vector<FileLight> lights;          ///< In the node's space.
};

} // namespace shadowlab
