#pragma once

#include "widgets/core/Job.h"
#include "widgets/core/SingleShotTimer.h"
#include "widgets/view/ViewGestures.h"

namespace shadowlab {

/// A transparent widget over a canvas that paints the annotations and handles the pointer.
class ViewOverlay : public QWidget {
    Q_OBJECT

public:
    ViewOverlay(Session& session, ViewCanvas& canvas);

    /// The text of the label at the hovered point.
    QString readout() const;
    bool isPicking() const { return m_hoverJob.isRunning(); }
    bool hidesLights() const { return m_hidesLights; }
    void hideLights(bool hidden);
    /// In lecture mode there is no highlight border, and the readout has no coordinates.
    void setPresenting(bool isPresenting) { m_isPresenting = isPresenting; }

signals:
    /// The right button was clicked, and not dragged.
    void contextMenuRequested(QPoint onScreen);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void setDragging(bool dragging);
    std::optional<QPointF> findHoverPosition() const;
    /// Casts `ray` in `job`, since the first ray into a large model waits for its BVH.
    void startPick(Job& job, const Segment& ray, const std::function<void(const std::optional<HoverHit>&)>& onResult);
    void updateHoverHit();
    void click(QPointF position);

    Session& m_session;
    ViewCanvas& m_canvas;
    Job m_hoverJob, m_clickJob;
    std::optional<QPointF> m_pointer;
    QPointF m_pressPosition, m_lastPosition;
    Drag m_drag;
    bool m_dragged = false, m_hidesLights = false, m_isPresenting = false;
    QRectF m_switchButton;
    /// Merges consecutive wheel events into one undo step.
    SingleShotTimer m_wheelGestureTimer{400, [this] { m_session.document.endGesture(); }};
    /// Ends the reduced-detail drag mode when the pointer stops moving.
    SingleShotTimer m_dragIdleTimer{400, [this] { setDragging(false); }};
};

} // namespace shadowlab
