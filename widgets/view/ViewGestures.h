#pragma once

#include "widgets/view/Gizmos.h"
#include "widgets/view/ViewCanvas.h"

namespace shadowlab {

/// Receives the pointer's position and its offset from the previous one.
using Drag = std::function<void(QPointF position, QPointF delta)>;

/// Returns the handler for a drag that starts at `position`. It moves the divider, a gizmo or the selected object, pans
/// a zoomed buffer, or orbits or pans the view's camera.
Drag startDrag(Session& session, ViewCanvas& canvas, QPointF position, Qt::MouseButton button,
               Qt::KeyboardModifiers modifiers);

/// Magnifies a buffer about `position`, or dollies the view's camera, by `factor`.
void zoomView(Session& session, ViewCanvas& canvas, QPointF position, double factor);
void panView(Session& session, ViewCanvas& canvas, QPointF delta);

std::optional<Gizmo> findGizmoAt(const ViewCanvas& canvas, QPointF position);

/// The overview's camera, or for any other view the scene's.
Camera& getViewCamera(SceneState& state, View view);

} // namespace shadowlab
