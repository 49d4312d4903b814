#include "widgets/analysis/SectionPane.h"

#include "widgets/analysis/SaveFigure.h"
#include "widgets/core/Panel.h"
#include "widgets/panels/Form.h"

#include <QMouseEvent>
#include <QPainter>

namespace shadowlab {

SectionPane::SectionPane(Session& session) : m_session(session)
{
    const auto resetViewport = [this] { setCloseUp(false); };
    auto* buttons = new Form(session.document);
    buttons->addButtons(
        {{"Whole scene", resetViewport},
         {"Close up",
          [this] {
              changeViewport([this](SectionViewport& viewport) { viewport = SectionViewport::fitCloseUp(*section()); });
          }},
         {"Save…", [this] { save(); }}});
    m_buttons = buttons;
    setFocusPolicy(Qt::StrongFocus);
    layOutColumn(this, {2, 2, 2, 2}, {buttons})->insertStretch(0);
    connect(&session.latestFrame, &LatestFrame::changed, this, qOverload<>(&QWidget::update));
    connect(&session.document, &Document::replaced, this, resetViewport);
}

void SectionPane::setOnScreen(bool onScreen)
{
    m_session.views.changeOptions([&](RenderOptions& options) { options.section = onScreen; });
}

void SectionPane::setCloseUp(bool isCloseUp)
{
    m_isCloseUp = isCloseUp;
    m_viewport.reset();
    update();
}

const CrossSection* SectionPane::section() const
{
    return m_session.frame() && m_session.frame()->section ? &*m_session.frame()->section : nullptr;
}

SectionViewport SectionPane::visibleViewport() const
{
    if (m_viewport)
        return *m_viewport;
    return m_isCloseUp ? SectionViewport::fitCloseUp(*section()) : SectionViewport::fitSection(*section());
}

QRectF SectionPane::figureArea() const
{
    return {0, 0, double(width()), std::max(m_buttons->isHidden() ? height() : m_buttons->y() - 2.0, 1.0)};
}

void SectionPane::changeViewport(const std::function<void(SectionViewport&)>& move)
{
    if (!section())
        return;
    m_viewport = visibleViewport();
    move(*m_viewport);
    update();
}

void SectionPane::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setClipRect(figureArea());
    if (section())
        paintSection(painter, figureArea(), *section(), visibleViewport());
    else
        painter.drawText(
            figureArea().adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap,
            "Click a point in another view. The plane through the eye, the light and that point is drawn here.");
}

void SectionPane::mousePressEvent(QMouseEvent* event)
{
    m_lastPosition = event->position();
}

void SectionPane::mouseMoveEvent(QMouseEvent* event)
{
    changeViewport([&](SectionViewport& viewport) { viewport.pan(figureArea(), event->position() - m_lastPosition); });
    m_lastPosition = event->position();
}

void SectionPane::wheelEvent(QWheelEvent* event)
{
    changeViewport([&](SectionViewport& viewport) {
        if (event->modifiers().testFlag(Qt::ShiftModifier))
            viewport.pan(figureArea(), QPointF(event->angleDelta()) / 4);
        else
            viewport.zoom(figureArea(), event->position(), std::pow(1.3, event->angleDelta().y() / 120.0));
    });
}

void SectionPane::save()
{
    if (!section())
        return;
    const auto figure = [crossSection = *section(), viewport = visibleViewport()](QPainter& painter,
                                                                                  const QRectF& area) {
        paintSection(painter, area, crossSection, viewport);
    };
    askToExport(m_session.document, *this, "cross-section", {"SVG drawing (*.svg)", "PNG image (*.png)"},
                [&](const QString& suffix) { return encodeFigure(suffix, figure); });
}

} // namespace shadowlab
