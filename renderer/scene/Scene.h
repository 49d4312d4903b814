#pragma once

#include "renderer/scene/Camera.h"
#include "renderer/scene/Light.h"
#include "renderer/scene/Object.h"

namespace shadowlab {

struct Scene {
    Camera camera;
    std::vector<Light> lights;
    std::vector<Object> objects;
    glm::vec3 ambient{0.34f};
    glm::vec3 background{0.62f, 0.70f, 0.80f};
    ImageSource slide; ///< What the projector shows. Without it, the built-in slide.
    double time = 0;   ///< Seconds into the objects' motion.
    /// Every position is relative to this point of the scene file's space, so that a scene far from the file's origin
    /// keeps its precision in floats. The user sees and saves positions in the file's space.
    glm::dvec3 origin{0};

    glm::dvec3 toFileSpace(glm::dvec3 position) const { return origin + position; }

    /// Of every object but backdrops.
    Bounds bounds() const;
    /// The bounds of the casters, or of all objects if there is no caster.
    Bounds subjectBounds() const;
    glm::vec3 lightHandle(std::size_t light) const;

    bool operator==(const Scene&) const = default;
};

} // namespace shadowlab
