#include "renderer/scene/Light.h"

#include "renderer/scene/Camera.h"
#include "renderer/scene/Geometry.h"

#include <glm/gtc/matrix_transform.hpp>

namespace shadowlab {

glm::vec4 Light::homogeneous() const
{
    return type == Type::Directional ? glm::vec4(-glm::normalize(direction), 0) : glm::vec4(position, 1);
}

glm::vec3 Light::towardsLight(glm::vec3 point) const
{
    const glm::vec4 light = homogeneous();
    return glm::vec3(light) - point * light.w;
}

glm::mat4 Light::coneFromWorld() const
{
    return glm::perspective(glm::radians(fov), 1.f, 1.f, 2.f) * makeViewMatrix(position, target - position);
}

float Light::getIncidenceCosine(glm::vec3 point, glm::vec3 normal) const
{
    return float(glm::dot(glm::dvec3(normal), normalizeOrZero(towardsLight(point))));
}

bool Light::isInLightCone(glm::vec3 point) const
{
    if (type != Type::Spot)
        return true;
    const glm::vec4 beam = coneFromWorld() * glm::vec4(point, 1);
    return (square ? std::max(std::abs(beam.x), std::abs(beam.y)) : std::hypot(beam.x, beam.y)) < beam.w;
}

glm::vec3 Light::handle(glm::vec3 centre, float reach) const
{
    return type == Type::Directional ? centre - glm::normalize(direction) * reach : position;
}

void Light::moveHandle(glm::vec3 centre, glm::vec3 to)
{
    if (type == Type::Directional && to != centre)
        direction = glm::normalize(centre - to);
    else if (type == Type::Point || to != target)
        position = to;
}

void Light::turn(float degrees)
{
    for (glm::vec3* vector : {&position, &direction, &target})
        *vector = rotateAboutY(*vector, degrees);
}

} // namespace shadowlab
