#include "widgets/panels/PseudocodeView.h"

#include "renderer/techniques/Techniques.h"
#include "widgets/core/FlatStyle.h"
#include "widgets/core/Theme.h"

#include <QPainter>

namespace shadowlab {

PseudocodeView::PseudocodeView()
{
    setAccessibleName("Algorithm");
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setMinimumSize(60, 30);
}

void PseudocodeView::showFrame(const Frame& frame, bool isHidden)
{
    const Technique& technique = findTechnique(frame.state.technique);
    const Passes& passes = frame.plan.passes;
    std::vector<Line> lines;
    if (isHidden)
        lines = {{.text = "Hidden while an exercise is open.", .isUnused = true}};
    else if (technique.buildPseudocode)
        for (const PseudocodeLine& line : technique.buildPseudocode(frame.plan))
            lines.push_back({line.text, frame.steps > 0U && line.isExecutedBy(passes, *frame.steps - 1),
                             line.role && !std::ranges::contains(passes, *line.role, &Pass::role)});
    if (std::exchange(m_lines, lines) == lines)
        return;
    setAccessibleDescription(getMarkedLines().join('\n'));
    update();
}

QStringList PseudocodeView::getMarkedLines() const
{
    QStringList texts;
    for (const Line& line : m_lines)
        if (line.isMarked)
            texts << line.text.trimmed();
    return texts;
}

QFont PseudocodeView::chooseFont(QSize availableSize) const
{
    QFont font = makeFont(TextSize::Body);
    const auto fits = [&] {
        const QFontMetrics metrics(font);
        return std::ssize(m_lines) * metrics.height() <= availableSize.height() &&
               std::ranges::all_of(m_lines, [&](const Line& line) {
                   return metrics.horizontalAdvance(line.text) <= availableSize.width();
               });
    };
    for (const int minSize = font.pixelSize() * 3 / 4; font.pixelSize() > minSize && !fits();)
        font.setPixelSize(font.pixelSize() - 1);
    return font;
}

void PseudocodeView::paintEvent(QPaintEvent*)
{
    const QRect area = rect().adjusted(spacing::large, spacing::small, -spacing::small, -spacing::small);
    QPainter painter(this);
    painter.setFont(chooseFont(area.size()));
    const int lineHeight =
        std::min(area.height() / std::max(int(m_lines.size()), 1), painter.fontMetrics().height() + spacing::medium);
    QRect row(0, area.top(), width(), lineHeight);
    for (const Line& line : m_lines) {
        if (line.isMarked) {
            painter.fillRect(row, getSelectionTint(palette()));
            painter.fillRect(0, row.top(), 3, row.height(), palette().link());
        }
        painter.setPen(palette().color(line.isUnused ? QPalette::Disabled : QPalette::Active, QPalette::Text));
        painter.drawText(row.adjusted(area.left(), 0, 0, 0), Qt::AlignVCenter | Qt::TextDontClip, line.text);
        row.translate(0, lineHeight);
    }
}

} // namespace shadowlab
