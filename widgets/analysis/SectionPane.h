#pragma once

#include "renderer/views/SectionPainter.h"
#include "widgets/core/Session.h"

#include <QWidget>

namespace shadowlab {

/// The cross-section through the pinned point, to pan and zoom.
class SectionPane : public QWidget {
    Q_OBJECT

public:
    explicit SectionPane(Session& session);

    /// The cross-section is computed only while the pane is visible.
    void setOnScreen(bool onScreen);
    /// Whether the default viewport is magnified about the pinned point.
    void setCloseUp(bool isCloseUp);
    void hideButtons() { m_buttons->hide(); }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    const CrossSection* section() const;
    SectionViewport visibleViewport() const;
    QRectF figureArea() const;
    void changeViewport(const std::function<void(SectionViewport&)>& move);
    void save();

    Session& m_session;
    QWidget* m_buttons;
    std::optional<SectionViewport> m_viewport; ///< If empty, the viewport fits the whole cross-section.
    QPointF m_lastPosition;
    bool m_isCloseUp = false;
};

} // namespace shadowlab
