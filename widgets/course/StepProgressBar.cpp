#include "widgets/course/StepProgressBar.h"

#include "widgets/core/Theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace shadowlab {

StepProgressBar::StepProgressBar(LessonPlayer& player, QWidget* parent) : QWidget(parent), m_player(player)
{
    setObjectName("progress");
    setAccessibleName("Progress in the lesson");
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(&player, &LessonPlayer::changed, this, qOverload<>(&QWidget::update));
}

std::size_t StepProgressBar::findStepAt(double x) const
{
    const auto stepCount = double(m_player.lesson().steps.size());
    return std::size_t(std::clamp(x / width() * stepCount, 0.0, stepCount - 1));
}

bool StepProgressBar::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString title = m_player.lesson().steps[findStepAt(help->x())].title;
    QToolTip::showText(help->globalPos(), "<p style='white-space:pre'>" + title.toHtmlEscaped() + "</p>", this);
    return true;
}

void StepProgressBar::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    QColor remainingColor = palette().color(QPalette::Text);
    remainingColor.setAlpha(50);
    const std::size_t stepCount = m_player.lesson().steps.size();
    const double thickness = height() / 3.0, gap = std::min(thickness, width() / (4.0 * double(stepCount))),
                 pitch = (width() + gap) / double(stepCount);
    for (std::size_t i = 0; i < stepCount; ++i) {
        painter.setBrush(i <= m_player.step() ? accentColor : remainingColor);
        painter.drawRoundedRect(QRectF(double(i) * pitch, thickness, pitch - gap, thickness), thickness / 2,
                                thickness / 2);
    }
}

void StepProgressBar::mousePressEvent(QMouseEvent* event)
{
    m_player.goToStep(findStepAt(event->position().x()));
}

} // namespace shadowlab
