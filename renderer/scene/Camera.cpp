#include "renderer/scene/Camera.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtx/rotate_vector.hpp>

#include <algorithm>

namespace shadowlab {
namespace {

/// The view matrix is rigid, so its inverse needs no division.
glm::vec3 toWorld(const glm::mat4& viewFromWorld, glm::vec4 inView)
{
    return (glm::vec3(inView) - glm::vec3(viewFromWorld[3]) * inView.w) * glm::mat3(viewFromWorld);
}

float distanceAtDepth(const glm::dmat4& clipFromView, double ndcDepth)
{
    return float((clipFromView[3][2] - ndcDepth * clipFromView[3][3]) /
                 (clipFromView[2][2] - ndcDepth * clipFromView[2][3]));
}

} // namespace

glm::vec4 ViewProjection::eye() const
{
    const glm::vec4 inView = isPerspective() ? glm::vec4(0, 0, 0, 1) : glm::vec4(0, 0, 1, 0);
    return {toWorld(viewFromWorld, inView), inView.w};
}

glm::vec3 ViewProjection::pointAt(glm::vec2 uv, float distance) const
{
    const glm::vec4 onAxis = clipFromView * glm::vec4(0, 0, -distance, 1);
    const glm::vec2 scale(clipFromView[0][0], clipFromView[1][1]);
    return toWorld(viewFromWorld, {((uv * 2.f - 1.f) * onAxis.w - glm::vec2(onAxis)) / scale, -distance, 1});
}

Segment ViewProjection::rayThrough(glm::vec2 uv) const
{
    const glm::vec3 start = pointAt(uv, nearDistance());
    return {start, pointAt(uv, farDistance()) - start};
}

float ViewProjection::nearDistance() const
{
    return distanceAtDepth(clipFromView, -1);
}

float ViewProjection::farDistance() const
{
    // Rounding can put a very distant far plane at infinity or beyond.
    const float distance = distanceAtDepth(clipFromView, 1);
    return std::isfinite(distance) && distance > nearDistance() ? distance : 1e7f * nearDistance();
}

std::array<glm::vec3, 8> ViewProjection::corners() const
{
    std::array<glm::vec3, 8> result;
    for (int i = 0; i < 8; ++i)
        result[i] = pointAt(glm::vec2(i & 1, (i >> 1) & 1), i & 4 ? farDistance() : nearDistance());
    return result;
}

glm::mat4 makeViewMatrix(glm::vec3 eye, glm::vec3 direction)
{
    const glm::dvec3 forward = direction == glm::vec3(0) ? glm::dvec3(0, -1, 0) : glm::normalize(glm::dvec3(direction));
    const glm::dvec3 up = std::abs(forward.y) > 0.99999 ? glm::dvec3(0, 0, -1) : glm::dvec3(0, 1, 0);
    return glm::lookAt(glm::dvec3(eye), glm::dvec3(eye) + forward, up);
}

glm::vec3 orbitAbout(glm::vec3 centre, glm::vec3 point, glm::vec2 degrees)
{
    const glm::vec3 arm = point - centre;
    const float azimuth = std::atan2(arm.x, arm.z) + glm::radians(degrees.x);
    const float elevation = std::clamp(std::atan2(arm.y, std::hypot(arm.x, arm.z)) + glm::radians(degrees.y),
                                       glm::radians(-89.f), glm::radians(89.f));
    const float level = std::cos(elevation);
    return centre +
           glm::length(arm) * glm::vec3(level * std::sin(azimuth), std::sin(elevation), level * std::cos(azimuth));
}

glm::vec3 rotateAboutY(glm::vec3 point, float degrees)
{
    return glm::rotateY(point, glm::radians(degrees));
}

ViewProjection Camera::viewpoint(float aspect) const
{
    return {makeViewMatrix(position, target - position),
            glm::perspective(glm::radians(fov), aspect, nearPlane, farPlane)};
}

void Camera::pan(glm::vec2 heights)
{
    const float height = 2 * glm::distance(position, target) * std::tan(glm::radians(fov) / 2);
    const glm::vec3 shift = toWorld(makeViewMatrix(position, target - position), {-heights * height, 0, 0});
    position += shift;
    target += shift;
}

void Camera::zoom(float factor)
{
    const float before = glm::distance(position, target);
    const float distance = std::max(before * factor, 1e-4f * glm::length(target));
    if (distance < 1e-9f || distance > 1e9f)
        return;
    position = target + (position - target) * (distance / before);
    // Keeping the planes within these ratios also keeps the depth buffer precise enough for shadow volumes.
    nearPlane = std::clamp(nearPlane, distance / 500, distance / 10);
    farPlane = std::max(farPlane, 4 * distance);
}

} // namespace shadowlab
