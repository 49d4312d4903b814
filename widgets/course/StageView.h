#pragma once

#include "lessons/Lesson.h"
#include "widgets/core/Session.h"

#include <QWidget>

namespace shadowlab {

class SectionPane;
class ViewCanvas;
class ViewOverlay;

/// One view on the stage, with its title, its callouts and its colour legend. It stays interactive.
class StageView : public QWidget {
public:
    StageView(Session& session, View view, QWidget* parent);

    void setStepState(const StepState& stepState);
    /// An inset has no legend. If it is the camera's, it is rendered at `subjectSize`, because the camera's resolution
    /// is also that of the buffer that is the subject.
    void setInset(std::optional<QSize> subjectSize);
    void setTitleVisible(bool isVisible);
    /// The size of the image if this widget has `size`.
    QSize computeImageSize(QSize size) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void paintLabels(QPainter& painter) const;
    QRect legendRect() const;
    void updateContentGeometry();

    View m_view;
    ViewCanvas* m_canvas = nullptr; ///< Null for the cross-section, as is the overlay.
    ViewOverlay* m_overlay = nullptr;
    SectionPane* m_section = nullptr;
    std::vector<Callout> m_callouts;
    bool m_isInset = false, m_isTitleVisible = true;
};

} // namespace shadowlab
