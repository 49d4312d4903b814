#include "widgets/view/ViewGestures.h"

#include "renderer/scene/SceneDefaults.h"
#include "renderer/scene/SceneOperations.h"
#include "widgets/core/Actions.h"

#include <QLineF>

namespace shadowlab {
namespace {

glm::vec2 toOrbitDegrees(QPointF delta)
{
    return glm::vec2(-delta.x(), delta.y()) * 0.35f;
}

bool isFromLight(View view)
{
    return view == View::Light || view == View::Depth;
}

bool isZoomed(const ViewCanvas& canvas)
{
    return canvas.request().zoom != Region();
}

void setZoom(ViewCanvas& canvas, glm::vec2 low, float size)
{
    low = glm::clamp(low, 0.f, 1 - size);
    canvas.changeRequest([&](ViewRequest& request) { request.zoom = {low, low + size}; });
}

/// The image layout at the start of a drag. `frame` keeps its image alive.
struct DragContext {
    std::shared_ptr<const Frame> frame;
    ImageLayout layout;
};

Drag dragGizmo(Session& session, const DragContext& context, const Gizmo& gizmo, QPointF start)
{
    if (gizmo.light && gizmo.offScreen) {
        return [&session, light = *gizmo.light](QPointF, QPointF delta) {
            // It follows the pointer, whichever side of the scene it is on.
            const Scene& scene = session.state().scene;
            if (light >= scene.lights.size())
                return;
            const glm::vec3 horizontalMask(1, 0, 1), centre = scene.subjectBounds().centre();
            const bool nearSide =
                glm::dot((scene.lightHandle(light) - centre) * horizontalMask, scene.camera.position - centre) > 0;
            orbitLight(session.document, light, toOrbitDegrees(delta) * glm::vec2(nearSide ? -1 : 1, -1));
        };
    }
    return [&session, context, gizmo, offset = gizmo.at - start](QPointF position, QPointF) {
        const glm::vec3 to = context.layout.unproject(position + offset, gizmo.world);
        session.document.edit(gizmo.light ? "Move the light" : "Move the camera", EditKind::Experiment,
                              [&](SceneState& state) {
                                  Scene& scene = state.scene;
                                  if (gizmo.light && *gizmo.light < scene.lights.size())
                                      scene.lights[*gizmo.light].moveHandle(scene.subjectBounds().centre(), to);
                                  else if (!gizmo.light && !gizmo.offScreen && to != scene.camera.target)
                                      scene.camera.position = to;
                              });
    };
}

/// Moves in the horizontal plane through the grabbed point, or vertically.
glm::vec3 computeDraggedPoint(const DragContext& context, QPointF position, glm::vec3 grabPoint, bool vertical)
{
    if (vertical)
        return {grabPoint.x, context.layout.unproject(position, grabPoint).y, grabPoint.z};
    const Segment ray = context.layout.rayAt(position).value_or(Segment{grabPoint, {0, -1, 0}});
    const float t = (grabPoint.y - ray.origin.y) / ray.direction.y;
    const glm::vec3 atSameDepth = context.layout.unproject(position, grabPoint);
    return t >= 0 && t <= 1 ? ray.at(t) : glm::vec3(atSameDepth.x, grabPoint.y, atSameDepth.z);
}

Drag dragObject(Session& session, const DragContext& context, QPointF start, bool vertical)
{
    const glm::vec3 grabPoint = session.selection.hoverHit()->position;
    const Object before = session.state().scene.objects[session.selection.current().index];
    const Tool tool = session.selection.tool();
    return [=, &session](QPointF position, QPointF) {
        if (!context.layout.rect().contains(position) && tool == Tool::Move)
            return;
        editSelectedObject(session,
                           tool == Tool::Move     ? "Move"
                           : tool == Tool::Rotate ? "Rotate"
                                                  : "Scale",
                           [&](Object& object) {
                               object = before;
                               const QPointF delta = position - start;
                               if (tool == Tool::Move) {
                                   object.translate += glm::dvec3(
                                       computeDraggedPoint(context, position, grabPoint, vertical) - grabPoint);
                               } else if (tool == Tool::Rotate && !vertical) {
                                   turn(object, std::round(delta.x() / 2));
                               } else if (tool == Tool::Rotate) {
                                   transformAboutCentre(
                                       object, [&](Object& rotated) { rotated.rotate.x += std::round(delta.y() / 2); });
                               } else {
                                   transformAboutCentre(object, [&](Object& scaled) {
                                       scaled.scale *= std::exp((delta.x() - delta.y()) / 200);
                                   });
                                   object.translate.y += before.bounds(0).min.y - object.bounds(0).min.y;
                               }
                           });
    };
}

} // namespace

Camera& getViewCamera(SceneState& state, View view)
{
    if (view == View::Overview && !state.overview)
        state.overview = makeOverviewCamera(state.scene);
    return view == View::Overview ? *state.overview : state.scene.camera;
}

std::optional<Gizmo> findGizmoAt(const ViewCanvas& canvas, QPointF position)
{
    if (canvas.image())
        for (const Gizmo& gizmo : listGizmos(*canvas.image(), *canvas.imageLayout(), canvas.frame()->state.scene))
            if (QLineF(position, gizmo.at).length() < 2 * gizmoRadius)
                return gizmo;
    return std::nullopt;
}

Drag startDrag(Session& session, ViewCanvas& canvas, QPointF position, Qt::MouseButton button,
               Qt::KeyboardModifiers modifiers)
{
    const View view = canvas.view();
    const bool left = button == Qt::LeftButton, shift = modifiers.testFlag(Qt::ShiftModifier);
    // Freeze the overview's automatic camera before the drag changes the scene.
    session.document.editWithoutUndo([&](SceneState& state) { getViewCamera(state, view); });

    if (left && std::abs(position.x() - canvas.divider().value_or(-99)) < 12)
        return [&canvas](QPointF to, QPointF) { canvas.moveDivider(to.x()); };
    if (const std::optional<Gizmo> gizmo = findGizmoAt(canvas, position); gizmo && left)
        return dragGizmo(session, {canvas.frame(), *canvas.imageLayout()}, *gizmo, position);
    const bool onSelected =
        session.selection.hoverHit() &&
        session.selection.current() == Selection{Selection::Kind::Object, session.selection.hoverHit()->object};
    if (left && onSelected && session.selection.isSelectingIn(view) && canvas.image())
        return dragObject(session, {canvas.frame(), *canvas.imageLayout()}, position, shift);
    if (isFromLight(view) && !isZoomed(canvas))
        return [&session](QPointF, QPointF delta) { orbitLight(session.document, 0, toOrbitDegrees(delta)); };
    if (!left || shift || isZoomed(canvas))
        return [&](QPointF, QPointF delta) { panView(session, canvas, delta); };
    return [&session, view](QPointF, QPointF delta) {
        session.document.editWithoutUndo(
            [&](SceneState& state) { getViewCamera(state, view).orbit(toOrbitDegrees(delta)); });
    };
}

void panView(Session& session, ViewCanvas& canvas, QPointF delta)
{
    if (!canvas.image())
        return;
    const QSizeF size = canvas.imageLayout()->rect().size();
    const Region zoom = canvas.request().zoom;
    if (isZoomed(canvas))
        setZoom(canvas, zoom.low + zoom.size() * glm::vec2(-delta.x() / size.width(), delta.y() / size.height()),
                zoom.size().x);
    else if (!isFromLight(canvas.view()))
        session.document.editWithoutUndo([&](SceneState& state) {
            getViewCamera(state, canvas.view()).pan(glm::vec2(delta.x(), -delta.y()) / float(size.height()));
        });
}

void zoomView(Session& session, ViewCanvas& canvas, QPointF position, double factor)
{
    const ViewImage* image = canvas.image();
    if (image && image->texels != glm::ivec2(0)) {
        const Region zoom = canvas.request().zoom;
        const glm::vec2 fraction = glm::clamp(image->zoom.inner(canvas.imageLayout()->toImage(position)), 0.f, 1.f);
        // Buffers need a wider zoom range than cameras, so the factor is squared.
        const float size =
            std::min(std::max(zoom.size().x / float(factor * factor), 3.f / float(image->texels.x)), 1.f);
        setZoom(canvas, zoom.outer(fraction) - fraction * size, size);
    } else if (canvas.view() != View::Light) {
        session.document.editWithoutUndo(
            [&](SceneState& state) { getViewCamera(state, canvas.view()).zoom(float(1 / factor)); });
    } else if (!session.state().scene.lights.empty()) {
        session.document.edit("Move the light", EditKind::Experiment, [&](SceneState& state) {
            Light& light = state.scene.lights[0];
            const glm::vec3 centre =
                light.type == Light::Type::Spot ? light.target : state.scene.subjectBounds().centre();
            if (const glm::vec3 offset = (state.scene.lightHandle(0) - centre) / float(factor);
                glm::length(offset) < 1e9f)
                light.moveHandle(centre, centre + offset);
        });
    }
}

} // namespace shadowlab
