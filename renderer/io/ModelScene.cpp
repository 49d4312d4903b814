#include "renderer/io/ModelScene.h"

#include "renderer/rays/InteriorView.h"
#include "renderer/scene/ModelLayout.h"
#include "renderer/scene/ProceduralTextures.h"
#include "renderer/scene/SceneDefaults.h"

#include <glm/gtx/component_wise.hpp>

#include <algorithm>
#include <ranges>

namespace shadowlab {
namespace {

/// One model, and where to look at it from.
struct ModelViewFinder {
    ModelViewFinder(const Object& object, const ModelLayout& layout)
        : scene{.objects = {object}}, worldFromModel(object.worldFromModel(object.mesh(), 0)),
          subject(layout.strayPartCount > 0 || layout.hasGround ? layout.subject.transformed(worldFromModel)
                                                                : object.bounds(0)),
          interior(findInteriorView(scene, subject, tracer))
    {
    }

    Camera makeCamera() const;
    Light makeLight() const { return interior ? interior->light : makeDefaultLight(subject); }
    std::optional<Camera> convertEmbeddedCamera();
    std::vector<Light> convertEmbeddedLights();

    Scene scene;
    glm::mat4 worldFromModel;
    Bounds subject;
    RayTracer tracer;
    std::optional<InteriorView> interior;
};

Camera withClippingPlanes(Camera camera, const Bounds& subject)
{
    const float distance = subject.distanceTo(camera.position);
    camera.nearPlane = std::max(subject.diagonal() / 200, distance / 20);
    camera.farPlane = 10 * (subject.diagonal() + distance);
    return camera;
}

Camera ModelViewFinder::makeCamera() const
{
    return interior ? withClippingPlanes(interior->camera, subject) : makeDefaultCamera(subject);
}

/// Editors export their default camera even where the model has since left its view, or has swallowed it.
std::optional<Camera> ModelViewFinder::convertEmbeddedCamera()
{
    std::optional<Camera> camera = scene.objects[0].mesh().setup.camera;
    if (!camera)
        return std::nullopt;
    const glm::vec3 forward = normalizeOrZero(camera->target - camera->position);
    camera->position = transformPoint(worldFromModel, camera->position);

    const glm::vec3 toCentre = subject.centre() - camera->position;
    const float depth = glm::dot(toCentre, forward), tangent = std::tan(glm::radians(camera->fov) / 2);
    const float radius = subject.diagonal() / 2, halfHeight = tangent * std::max(depth, 0.f);
    const bool isInView = depth > 0 && glm::length(toCentre - depth * forward) < halfHeight + radius / 2;
    constexpr float minImageFraction = 0.1f;
    const bool isUsable = subject.contains(camera->position)
                              ? interior || !isInsideSolid(scene, camera->position, tracer)
                              : isInView && radius > minImageFraction * halfHeight;
    if (!isUsable)
        return std::nullopt;
    // The target is the point that the camera orbits.
    camera->target = camera->position + forward * std::max(depth, radius / 2);
    return withClippingPlanes(*camera, subject);
}

std::vector<Light> ModelViewFinder::convertEmbeddedLights()
{
    std::vector<Light> lights;
    glm::vec3 totalColor(0);
    for (Light light : scene.objects[0].mesh().setup.lights) {
        light.position = transformPoint(worldFromModel, light.position);
        light.target = transformPoint(worldFromModel, light.target);
        if (light.type != Light::Type::Directional && !interior && isInsideSolid(scene, light.position, tracer))
            continue;
        lights.push_back(light);
        totalColor += light.color;
    }
    // Lights do not fade with distance here, so several at full strength would saturate the image.
    constexpr float maxTotalIntensity = 1.3f;
    for (Light& light : lights)
        light.color *= std::min(1.f, maxTotalIntensity / glm::compMax(totalColor));
    return lights;
}

} // namespace

Scene makeSceneForModel(const MeshSource& model)
{
    constexpr double diagonal = 4;
    const Mesh& mesh = *model.mesh;
    const ModelLayout layout = analyzeLayout(mesh);
    const double factor = diagonal / layout.subject.diagonal();

    Object object{.source = model, .scale = glm::dvec3(factor)};
    object.translate = -(mesh.origin + glm::dvec3(layout.subject.centre())) * factor;
    // Raise a flat model, which would otherwise z-fight with the floor and hide its own shadow.
    const double height = layout.subject.size().y * factor;
    object.translate.y += height / 2 + (height < 0.02 * diagonal ? 0.15 : 0.0005) * diagonal;

    ModelViewFinder finder(object, layout);
    Scene scene{.camera = finder.convertEmbeddedCamera().value_or(finder.makeCamera()),
                .lights = finder.convertEmbeddedLights(),
                .objects = {object}};
    // Files rely on environment lighting for what their own lights leave dark, so a fill light stands in for that.
    const auto lightsVisibleSide = [&](const Light& light) {
        const glm::vec3 centre = finder.subject.centre();
        const glm::vec3 toCamera = normalizeOrZero(scene.camera.position - centre);
        return finder.interior || (light.getIncidenceCosine(centre, toCamera) > 0.3f &&
                                   light.getIncidenceCosine(centre, {0, 1, 0}) > 0.1f);
    };
    if (scene.lights.size() < maxLights && std::ranges::none_of(scene.lights, lightsVisibleSide)) {
        const float intensity = scene.lights.empty() ? 1 : 0.6f;
        scene.lights.push_back(finder.makeLight());
        scene.lights.back().color *= intensity;
    }

    // A file's camera may look up at the model from below.
    if (!layout.hasGround && !finder.interior && scene.camera.position.y > 0) {
        Object floor = Object::ofShape("plane", 4 * diagonal);
        floor.name = "floor";
        floor.finish.texture = {"tiles", builtInPattern("tiles")};
        scene.objects.insert(scene.objects.begin(), floor);
    }
    return scene;
}

void resetCameraAndLights(Scene& scene)
{
    auto models =
        scene.objects | std::views::filter([](const Object& object) { return !object.isPlane() && !object.backdrop; });
    if (std::ranges::distance(models) == 1) {
        const ModelViewFinder finder(models.front(), analyzeLayout(models.front().mesh()));
        scene.camera = finder.makeCamera();
        scene.lights = {finder.makeLight()};
    } else {
        scene.camera = makeDefaultCamera(scene.subjectBounds());
        scene.lights = {makeDefaultLight(scene.subjectBounds())};
    }
}

bool usesEmbeddedSetup(const Scene& scene)
{
    const EmbeddedSetup& setup = scene.objects.back().mesh().setup;
    if (!setup.camera && setup.lights.empty())
        return false;
    Scene withDefaults = scene;
    resetCameraAndLights(withDefaults);
    return withDefaults != scene;
}

} // namespace shadowlab
