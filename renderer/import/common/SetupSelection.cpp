#include "renderer/import/common/SetupSelection.h"

#include "renderer/import/common/Recentering.h"

#include <glm/gtx/component_wise.hpp>

namespace shadowlab {
namespace {

/// In degrees. A smaller angle would be closer to orthographic, but its greater distance costs depth precision.
constexpr double orthographicFov = 5;
/// In degrees. A shadow map with a wider frustum has almost no resolution at its centre.
constexpr double maxConeAngle = 160;
/// A light dimmer than this, relative to the brightest, changes no 8-bit pixel.
constexpr double minRelativeIlluminance = 1.0 / 255;

/// The model's bounding sphere in world space.
struct ModelSphere {
    glm::dvec3 centre;
    double radius;

    bool intersectsCone(glm::dvec3 apex, glm::dvec3 axis, double halfAngle) const
    {
        const double distance = glm::distance(apex, centre);
        return distance <= radius || std::acos(std::clamp(glm::dot(axis, centre - apex) / distance, -1.0, 1.0)) <=
                                         halfAngle + std::asin(radius / distance);
    }

    /// The point on the ray that is level with the centre, or ahead of `start` if the centre is behind it.
    glm::dvec3 findTarget(glm::dvec3 start, glm::dvec3 direction) const
    {
        return start + direction * std::max(glm::dot(centre - start, direction), radius / 4);
    }
};

bool hasValidPose(glm::dvec3 position, glm::dvec3 direction)
{
    return std::isfinite(float(glm::compAdd(glm::abs(position)))) && glm::length(direction) > 0.5;
}

std::optional<Camera> convertFileCamera(const FileCamera& camera, const ModelSphere& model, glm::dvec3 origin)
{
    const glm::dvec3 target = model.findTarget(camera.position, camera.direction);
    glm::dvec3 position = camera.position;
    double fov = camera.verticalFov;
    if (camera.orthographicHeight > 0) {
        if (glm::dot(model.centre - camera.position, camera.direction) < -model.radius)
            return {}; // Moving the camera back would reveal a model that is behind it.
        fov = glm::radians(orthographicFov);
        position = target - camera.direction * camera.orthographicHeight / (2 * std::tan(fov / 2));
    }
    // Authoring applications export their default camera wherever it points. The cone allows for a wide image.
    if (!hasValidPose(position, camera.direction) || !(fov > 0) ||
        !model.intersectsCone(position, camera.direction, std::atan(2 * std::tan(std::min(fov, 3.0) / 2))))
        return {};
    return Camera{.position = position - origin,
                  .target = target - origin,
                  .fov = float(std::clamp(glm::degrees(fov), 0.01, 179.0))};
}

/// Returns the light's colour after its attenuation at the model, or black if it does not reach the model.
glm::dvec3 computeColorAtModel(const FileLight& light, const ModelSphere& model)
{
    const bool isPoint = light.type == Light::Type::Point;
    if (!hasValidPose(light.position, isPoint ? glm::dvec3(1) : light.direction))
        return glm::dvec3(0);
    const glm::dvec3 color = glm::max(light.color, 0.0);
    if (light.type == Light::Type::Directional)
        return color;
    const double centreDistance = glm::distance(light.position, model.centre);
    if (centreDistance - model.radius > light.range ||
        (!isPoint &&
         !(light.coneAngle > 0 && model.intersectsCone(light.position, light.direction, light.coneAngle / 2))))
        return glm::dvec3(0);
    // The typical distance to the surfaces, which is not zero for a light at the centre.
    const double distance = std::hypot(centreDistance, model.radius / 2);
    const double divisor = glm::dot(light.attenuation, {1, distance, distance * distance});
    return divisor > 0 ? color / divisor : color;
}

std::vector<Light> selectLights(std::span<const FileLight> lights, const ModelSphere& model, glm::dvec3 origin)
{
    struct Candidate {
        const FileLight* light;
        glm::dvec3 color;
        double illuminance;
    };
    std::vector<Candidate> candidates;
    for (const FileLight& light : lights)
        if (const glm::dvec3 color = computeColorAtModel(light, model); std::isnormal(glm::compAdd(color)))
            candidates.push_back({&light, color, glm::compMax(color)});
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::illuminance);

    std::vector<Light> selected;
    for (const auto& [source, color, illuminance] : candidates | std::views::take(maxLights)) {
        if (illuminance < minRelativeIlluminance * candidates.front().illuminance)
            break;
        Light& light = selected.emplace_back(source->type);
        light.color = color / candidates.front().illuminance;
        if (light.type == Light::Type::Directional)
            light.direction = source->direction;
        else
            light.position = source->position - origin;
        if (light.type == Light::Type::Spot) {
            light.target = model.findTarget(source->position, source->direction) - origin;
            light.fov = float(std::clamp(glm::degrees(source->coneAngle), 0.01, maxConeAngle));
        }
    }
    return selected;
}

} // namespace

EmbeddedSetup selectSetup(const MeshData& data, std::span<const FileCamera> cameras, std::span<const FileLight> lights)
{
    if (cameras.empty() && lights.empty())
        return {};
    DoubleBounds bounds;
    for (const glm::vec3 position : data.vertices.positions)
        bounds.add(position);
    const ModelSphere model{data.origin + (bounds.min + bounds.max) / 2.0, bounds.diagonal() / 2};

    EmbeddedSetup setup{.lights = selectLights(lights, model, data.origin)};
    for (const FileCamera& source : cameras)
        if (const auto camera = convertFileCamera(source, model, data.origin);
            camera && (!setup.camera || source.isActive))
            setup.camera = camera;
    return setup;
}

} // namespace shadowlab
