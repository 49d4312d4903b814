#include "widgets/view/Gizmos.h"

namespace shadowlab {
namespace {

Gizmo placeGizmo(const ViewImage& image, const ImageLayout& layout, glm::vec3 world, std::optional<std::size_t> light)
{
    const double inset = 2.2 * gizmoRadius;
    const QRectF inside = layout.rect().adjusted(inset, inset, -inset, -inset);
    if (const std::optional<QPointF> at = layout.project(world); at && inside.contains(*at))
        return {light, world, *at, false};

    const glm::vec3 inView = transformPoint(image.subViewports.front().viewpoint.viewFromWorld, world);
    const QPointF direction = inView.x == 0 && inView.y == 0 ? QPointF(0, -1) : QPointF(inView.x, -inView.y);
    const double scale =
        std::min(inside.width() / std::abs(direction.x()), inside.height() / std::abs(direction.y())) / 2;
    return {light, world, inside.center() + direction * scale, true};
}

/// Sets the aim and the disk's radius. `direction` and `radius` are in world space.
Gizmo orientGizmo(Gizmo gizmo, const ViewImage& image, const ImageLayout& layout, glm::vec3 direction, float radius)
{
    const glm::mat4& viewFromWorld = image.subViewports.front().viewpoint.viewFromWorld;
    const glm::vec3 aimInView = glm::mat3(viewFromWorld) * direction;
    gizmo.aimDegrees = glm::degrees(std::atan2(aimInView.y, aimInView.x));
    if (gizmo.offScreen)
        return gizmo;

    // Under perspective, a direction on screen depends on the position.
    const float step = 0.01f * glm::length(transformPoint(viewFromWorld, gizmo.world));
    if (const std::optional<QPointF> ahead = layout.project(gizmo.world + step * glm::normalize(direction));
        ahead && direction != glm::vec3(0))
        gizmo.aimDegrees = QLineF(gizmo.at, *ahead).angle();
    const glm::vec3 right = glm::transpose(glm::mat3(viewFromWorld))[0];
    if (const std::optional<QPointF> rim = layout.project(gizmo.world + radius * right))
        gizmo.diskRadius = std::min(QLineF(gizmo.at, *rim).length(), layout.rect().width());
    return gizmo;
}

} // namespace

std::vector<Gizmo> listGizmos(const ViewImage& image, const ImageLayout& layout, const Scene& scene)
{
    std::vector<Gizmo> gizmos;
    if ((image.view != View::Camera && image.view != View::Overview) ||
        std::min(layout.rect().width(), layout.rect().height()) < 6 * gizmoRadius)
        return gizmos;
    for (std::size_t index = 0; index < scene.lights.size(); ++index) {
        const Light& light = scene.lights[index];
        const bool isDirectional = light.type == Light::Type::Directional;
        gizmos.push_back(orientGizmo(placeGizmo(image, layout, scene.lightHandle(index), index), image, layout,
                                     isDirectional ? light.direction : light.target - light.position,
                                     isDirectional ? 0 : light.radius));
    }
    if (image.view == View::Overview)
        gizmos.push_back(orientGizmo(placeGizmo(image, layout, scene.camera.position, std::nullopt), image, layout,
                                     scene.camera.target - scene.camera.position, 0));
    return gizmos;
}

} // namespace shadowlab
