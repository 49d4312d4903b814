#pragma once

#include <glm/glm.hpp>

#include <array>

namespace shadowlab {

/// Points from `origin` to `origin + direction`, for t from 0 to 1.
struct Segment {
    glm::vec3 origin, direction;

    glm::vec3 at(float t) const { return origin + t * direction; }
};

/// The view and projection matrices of a camera, a light, or one face of a cube map.
struct ViewProjection {
    glm::mat4 viewFromWorld{1};
    glm::mat4 clipFromView{1};

    glm::mat4 clipFromWorld() const { return clipFromView * viewFromWorld; }
    bool isPerspective() const { return clipFromView[3][3] == 0; }
    /// The eye as a point (w = 1), or for a parallel projection the direction towards it (w = 0).
    glm::vec4 eye() const;

    /// The point that `uv` shows, `distance` in front of the eye. `uv` runs from 0 to 1 from the bottom left.
    glm::vec3 pointAt(glm::vec2 uv, float distance) const;
    /// From the near plane to the far plane.
    Segment rayThrough(glm::vec2 uv) const;
    float nearDistance() const;
    float farDistance() const;
    /// The near plane's four corners, then the far plane's, in the order of Bounds::corners().
    std::array<glm::vec3, 8> corners() const;

    bool operator==(const ViewProjection&) const = default;
};

/// A view matrix with Y up, which also handles a vertical `direction`.
glm::mat4 makeViewMatrix(glm::vec3 eye, glm::vec3 direction);

/// Rotates `point` about `centre` by `degrees` of azimuth and elevation. Elevation is clamped to ±89°.
glm::vec3 orbitAbout(glm::vec3 centre, glm::vec3 point, glm::vec2 degrees);

/// Rotates `point` about the y axis through the origin.
glm::vec3 rotateAboutY(glm::vec3 point, float degrees);

struct Camera {
    glm::vec3 position{0, 3, 6};
    glm::vec3 target{0};
    float fov = 45; ///< Vertical, in degrees.
    float nearPlane = 0.1f;
    float farPlane = 100;

    ViewProjection viewpoint(float aspect) const;

    void orbit(glm::vec2 degrees) { position = orbitAbout(target, position, degrees); }
    /// Translates the camera parallel to the image plane. `heights` is in viewport heights at the target's distance.
    void pan(glm::vec2 heights);
    /// Multiplies the distance to the target, and moves the clipping planes along if the target would cross them.
    void zoom(float factor);

    bool operator==(const Camera&) const = default;
};

} // namespace shadowlab
