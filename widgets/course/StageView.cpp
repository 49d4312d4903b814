#include "widgets/course/StageView.h"

#include "widgets/analysis/SectionPane.h"
#include "widgets/core/PaintedOverlay.h"
#include "widgets/view/OverlayPainting.h"
#include "widgets/view/ViewCanvas.h"
#include "widgets/view/ViewOverlay.h"

namespace shadowlab {

StageView::StageView(Session& session, View view, QWidget* parent) : QWidget(parent), m_view(view)
{
    setObjectName(getViewInfo(view).id + " stage view");
    if (view == View::Section) {
        m_section = new SectionPane(session);
        m_section->setParent(this);
        m_section->hideButtons();
        return;
    }
    m_canvas = new ViewCanvas(session, view, this);
    m_overlay = new ViewOverlay(session, *m_canvas);
    m_overlay->setPresenting(true);
    auto* labels =
        new PaintedOverlay(*m_canvas, "labels", [this](QPainter& painter, const QWidget&) { paintLabels(painter); });
    connect(m_canvas, &ViewCanvas::imageChanged, labels, [this, labels] {
        labels->update();
        update(legendRect());
    });
}

void StageView::setStepState(const StepState& stepState)
{
    m_callouts = stepState.calloutView() == m_view ? stepState.callouts : std::vector<Callout>();
    if (m_section)
        m_section->setCloseUp(stepState.showsCloseUp);
    else
        m_overlay->hideLights(stepState.hidesLights || m_isInset);
    update();
}

void StageView::setInset(std::optional<QSize> subjectSize)
{
    m_isInset = subjectSize.has_value();
    if (m_view == View::Camera)
        m_canvas->setRenderSize(subjectSize);
    updateContentGeometry();
}

void StageView::setTitleVisible(bool isVisible)
{
    m_isTitleVisible = isVisible;
}

QRect StageView::legendRect() const
{
    const bool hasLegend = getViewInfo(m_view).hasNumbers || m_view == View::Mask || m_view == View::Error;
    const int legendHeight = hasLegend && !m_isInset ? fontMetrics().height() * 3 / 2 : 0;
    return {0, height() - legendHeight, width(), legendHeight};
}

QSize StageView::computeImageSize(QSize size) const
{
    return size - QSize(0, legendRect().height());
}

void StageView::updateContentGeometry()
{
    QWidget* content = m_section ? static_cast<QWidget*>(m_section) : m_canvas;
    content->setGeometry({{}, computeImageSize(size())});
}

void StageView::paintLabels(QPainter& painter) const
{
    const ViewImage* image = m_canvas->image();
    if (!image)
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    const ImageLayout layout = *m_canvas->imageLayout();
    if (!image->subViewports.empty() && !m_isInset)
        paintCallouts(painter, layout.toWidget(Region()), image->subViewports.front().viewpoint, m_callouts);

    const Frame& frame = *m_canvas->frame();
    QStringList parts;
    if (m_isTitleVisible)
        parts << getViewInfo(m_view).title;
    if (frame.steps && !m_isInset)
        parts << (*frame.steps == 0 ? QString("Before pass 1")
                                    : QString("Pass %1 of %2").arg(*frame.steps).arg(frame.plan.passes.size()));
    const double margin = painter.fontMetrics().height() / 4.0;
    if (!parts.isEmpty())
        paintLabel(painter, m_canvas->rect(), layout.rect().topLeft() + QPointF(margin, margin), parts.join(" · "));
}

void StageView::paintEvent(QPaintEvent*)
{
    if (legendRect().isEmpty() || !m_canvas->image())
        return;
    Legend legend = m_canvas->image()->legend;
    legend.text.clear();
    QPainter painter(this);
    const int margin = fontMetrics().height() / 2;
    paintLegend(painter, legendRect().adjusted(margin, 0, -margin, 0), legend);
}

void StageView::resizeEvent(QResizeEvent*)
{
    updateContentGeometry();
}

void StageView::showEvent(QShowEvent*)
{
    if (m_section)
        m_section->setOnScreen(true);
}

void StageView::hideEvent(QHideEvent*)
{
    if (m_section)
        m_section->setOnScreen(false);
}

} // namespace shadowlab
