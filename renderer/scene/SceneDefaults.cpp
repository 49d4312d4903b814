#include "renderer/scene/SceneDefaults.h"

namespace shadowlab {

namespace {

float getSubjectSize(const Bounds& subject)
{
    return subject.diagonal() > 0 ? subject.diagonal() : 1;
}

} // namespace

Camera makeDefaultCamera(const Bounds& subject)
{
    const float size = getSubjectSize(subject);
    const glm::vec3 target = subject.centre() + glm::vec3(0.075f * size, -0.1f * subject.size().y, 0);
    return {.position = target + size * glm::vec3(0.3f, 0.775f, 1.3f),
            .target = target,
            .nearPlane = size / 40,
            .farPlane = size * 25};
}

Light makeDefaultLight(const Bounds& subject)
{
    return {.position = subject.centre() + getSubjectSize(subject) * glm::vec3(-1.375f, 1.75f, 0.875f)};
}

Camera makeOverviewCamera(const Scene& scene)
{
    Bounds all = scene.subjectBounds();
    all.add(scene.camera.position);
    all.add(scene.camera.target);
    for (std::size_t light = 0; light < scene.lights.size(); ++light)
        all.add(scene.lightHandle(light));

    const float distance = 1.35f * all.diagonal();
    const glm::vec3 back = scene.camera.position - scene.camera.target;
    const glm::vec3 side = rotateAboutY(orbitAbout({}, {back.x, 0, back.z + 1e-6f * distance}, {0, 24}), 55);
    return {.position = all.centre() + glm::normalize(side) * distance,
            .target = all.centre(),
            .nearPlane = distance / 50,
            .farPlane = distance * 20};
}

} // namespace shadowlab
