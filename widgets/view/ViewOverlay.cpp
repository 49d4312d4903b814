#include "widgets/view/ViewOverlay.h"

#include "widgets/core/Actions.h"
#include "widgets/core/Panel.h"
#include "widgets/core/Theme.h"
#include "widgets/view/OverlayPainting.h"
#include "widgets/view/ViewAnnotations.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

namespace shadowlab {
namespace {

std::optional<HoverHit> castPickRay(const RayScene& rays, const Scene& scene, const Segment& ray)
{
    const std::optional<Hit> hit = rays.firstSurface(ray);
    if (!hit)
        return std::nullopt;
    const auto isSeenFrom = [&](glm::vec3 towardsEye) {
        const glm::vec3 start = hit->position + hit->normal * hit->tolerance;
        return glm::dot(towardsEye, hit->normal) > 0 && !rays.firstSurface({start, towardsEye});
    };
    return HoverHit{hit->position, hit->object, isSeenFrom(scene.camera.position - hit->position),
                    !scene.lights.empty() && rays.isLit(*hit, scene.lights[0])};
}

} // namespace

ViewOverlay::ViewOverlay(Session& session, ViewCanvas& canvas) : QWidget(&canvas), m_session(session), m_canvas(canvas)

{
    setObjectName(getViewInfo(canvas.view()).id + " overlay");
    setAccessibleName(getViewInfo(canvas.view()).title + " view");
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    layOutColumn(&canvas, {}, {this});

    connect(&session.selection, &SelectionModel::changed, this, qOverload<>(&QWidget::update));
    connect(&canvas, &ViewCanvas::imageChanged, this, [this] {
        if (m_pointer && !m_dragged)
            updateHoverHit();
        update();
    });
}

void ViewOverlay::hideLights(bool hidden)
{
    if (std::exchange(m_hidesLights, hidden) != hidden)
        update();
}

std::optional<QPointF> ViewOverlay::findHoverPosition() const
{
    if (m_dragged || !m_canvas.image())
        return std::nullopt;
    if (m_pointer || !m_session.selection.hoverHit())
        return m_pointer;
    const std::optional<QPointF> position = m_canvas.imageLayout()->project(m_session.selection.hoverHit()->position);
    return position && m_canvas.imageLayout()->rect().contains(*position) ? position : std::nullopt;
}

QString ViewOverlay::readout() const
{
    const std::optional<QPointF> position = findHoverPosition();
    const std::optional<HoverHit>& hit = m_session.selection.hoverHit();
    if (!position)
        return {};
    // If the point is occluded, this view's value belongs to the occluder.
    if (!m_pointer && isFromCamera(m_canvas.view()) && !hit->seenByCamera)
        return {};
    const std::vector<Object>& objects = m_canvas.frame()->state.scene.objects;
    if (m_canvas.image()->describe || m_isPresenting || !m_pointer || !hit || hit->object >= objects.size())
        return m_canvas.imageLayout()->readout(*position);
    return objects[hit->object].displayName() + " at " +
           formatPoint(m_canvas.frame()->state.scene.toFileSpace(hit->position));
}

void ViewOverlay::paintEvent(QPaintEvent*)
{
    const ViewImage* image = m_canvas.image();
    if (!image)
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(makeFont(width() < 24 * fontMetrics().height() ? TextSize::Small : TextSize::Body));
    m_switchButton = paintCanvasOverlay(painter, m_session, m_canvas, !m_hidesLights);

    if (const std::optional<QPointF> position = findHoverPosition(); position && !m_switchButton.contains(*position)) {
        const std::optional<HoverHit>& hit = m_session.selection.hoverHit();
        if (!m_pointer)
            paintRing(painter, *position,
                      image->view == View::Overview ||
                          (isFromCamera(image->view) ? hit->seenByCamera : hit->seenByLight));
        if (const QString text = readout(); !text.isEmpty())
            paintLabel(painter, rect(), *position + QPointF(10, 12), text);
    }
    if (!m_isPresenting && m_session.selection.highlightedView() == image->view) {
        painter.setPen(QPen(accentColor, 6));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(rect());
    }
}

void ViewOverlay::startPick(Job& job, const Segment& ray,
                            const std::function<void(const std::optional<HoverHit>&)>& onResult)
{
    job.start({}, [=, tracer = m_session.rayTracer, scene = m_canvas.frame()->state.scene](const Progress&) {
        return [onResult, hit = castPickRay(*tracer->prepare(scene), scene, ray)] { onResult(hit); };
    });
}

void ViewOverlay::updateHoverHit()
{
    const std::optional<Segment> ray =
        m_pointer && m_canvas.image() ? m_canvas.imageLayout()->rayAt(*m_pointer) : std::nullopt;
    if (ray) {
        startPick(m_hoverJob, *ray, [this](const auto& hit) { m_session.selection.setHoverHit(hit); });
    } else {
        m_hoverJob.cancel();
        m_session.selection.setHoverHit(std::nullopt);
    }
}

void ViewOverlay::click(QPointF position)
{
    const ViewImage* image = m_canvas.image();
    if (!image)
        return;
    if (m_switchButton.contains(position)) {
        m_session.document.edit("Change the technique", EditKind::Experiment, [&](SceneState& state) {
            state.technique = image->sourceTechnique;
            state.pass = {};
            state.settings.set(setting::shadows, true);
        });
        return;
    }
    const bool selects = m_session.selection.isSelectingIn(image->view);
    if (const std::optional<Gizmo> gizmo = findGizmoAt(m_canvas, position)) {
        if (selects && gizmo->light)
            m_session.selection.select({Selection::Kind::Light, *gizmo->light});
        return;
    }
    // Pixels are sampled at their centres.
    const std::optional<Segment> ray = m_canvas.imageLayout()->rayAt(position + QPointF(0.5, 0.5) / devicePixelRatio());
    if (!ray)
        return;
    startPick(m_clickJob, *ray, [this, selects](const std::optional<HoverHit>& hit) {
        const bool isValidHit = hit && hit->object < m_session.state().scene.objects.size();
        if (selects)
            m_session.selection.select(isValidHit ? Selection{Selection::Kind::Object, hit->object} : Selection());
        else
            pin(m_session.document, isValidHit ? std::optional(hit->position) : std::nullopt);
    });
}

void ViewOverlay::setDragging(bool dragging)
{
    dragging ? m_dragIdleTimer.start() : m_dragIdleTimer.stop();
    m_session.views.changeOptions([&](RenderOptions& options) {
        if (options.quality != Quality::Exact)
            options.quality = dragging ? Quality::Interactive : Quality::Normal;
    });
}

void ViewOverlay::mousePressEvent(QMouseEvent* event)
{
    m_pressPosition = m_lastPosition = event->position();
    m_wheelGestureTimer.stop();
    m_session.document.beginGesture();
    m_drag = startDrag(m_session, m_canvas, m_pressPosition, event->button(), event->modifiers());
}

void ViewOverlay::mouseMoveEvent(QMouseEvent* event)
{
    m_pointer = event->position();
    if (!m_drag) {
        const bool onButton = m_switchButton.contains(*m_pointer);
        if (!m_isPresenting)
            setCursor(onButton                            ? Qt::PointingHandCursor
                      : findGizmoAt(m_canvas, *m_pointer) ? Qt::OpenHandCursor
                                                          : Qt::CrossCursor);
        updateHoverHit();
        update();
        return;
    }
    constexpr double dragThreshold = 4;
    if (!m_dragged && (*m_pointer - m_pressPosition).manhattanLength() < dragThreshold)
        return;
    if (!std::exchange(m_dragged, true)) {
        m_hoverJob.cancel();
        m_session.selection.setHoverHit(std::nullopt);
    }
    setDragging(true);
    m_drag(*m_pointer, *m_pointer - m_lastPosition);
    m_lastPosition = *m_pointer;
}

void ViewOverlay::mouseReleaseEvent(QMouseEvent* event)
{
    const bool wasPressed = std::exchange(m_drag, nullptr) != nullptr;
    m_session.document.endGesture();
    setDragging(false);
    const bool clicked = !std::exchange(m_dragged, false) && wasPressed;
    if (clicked && event->button() == Qt::LeftButton)
        click(event->position());
    if (clicked && event->button() == Qt::RightButton)
        emit contextMenuRequested(event->globalPosition().toPoint());
    updateHoverHit();
}

void ViewOverlay::mouseDoubleClickEvent(QMouseEvent*)
{
    m_canvas.changeRequest([](ViewRequest& request) { request.zoom = {}; });
}

void ViewOverlay::wheelEvent(QWheelEvent* event)
{
    if (!m_wheelGestureTimer.isActive())
        m_session.document.beginGesture();
    m_wheelGestureTimer.start();
    setDragging(true);
    // Two-finger trackpad scrolling also arrives as wheel events.
    if (event->modifiers().testFlag(Qt::ShiftModifier))
        panView(m_session, m_canvas, QPointF(event->angleDelta()) / 4);
    else
        zoomView(m_session, m_canvas, event->position(), std::pow(1.15, event->angleDelta().y() / 120.0));
}

void ViewOverlay::leaveEvent(QEvent*)
{
    m_pointer.reset();
    updateHoverHit();
    update();
}

bool ViewOverlay::event(QEvent* event)
{
    const auto* gesture = event->type() == QEvent::NativeGesture ? static_cast<QNativeGestureEvent*>(event) : nullptr;
    if (!gesture || gesture->gestureType() != Qt::ZoomNativeGesture)
        return QWidget::event(event);
    zoomView(m_session, m_canvas, gesture->position(), std::exp(gesture->value()));
    return true;
}

} // namespace shadowlab
