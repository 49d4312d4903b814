#include "widgets/analysis/TexelInset.h"

#include "widgets/core/Theme.h"
#include "widgets/view/OverlayPainting.h"

#include <QPainter>

namespace shadowlab {
namespace {

const QColor passingTexelColor(172, 178, 190), occludingTexelColor(74, 78, 92);

} // namespace

TexelInset::TexelInset()
{
    setAccessibleName("Texels round the point");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    hide();
}

void TexelInset::setProbe(std::shared_ptr<const ShadowMapProbe> probe)
{
    m_probe = probe && probe->onMap ? std::move(probe) : nullptr;
    setVisible(m_probe != nullptr);
    update();
}

QSize TexelInset::sizeHint() const
{
    return QSize(22, 14) * fontMetrics().height();
}

QRectF TexelInset::getGridRect() const
{
    const int side = std::max(std::min(height(), width() - 7 * fontMetrics().height()), height() / 2);
    return QRect(0, 0, side, side);
}

QPointF TexelInset::toWidget(glm::vec2 offset) const
{
    const TexelWindow& window = m_probe->window;
    const glm::vec2 fraction = (window.pointOffset + offset) / float(window.depths.size.x * window.stride);
    return getGridRect().center() + QPointF(fraction.x, -fraction.y) * getGridRect().width();
}

std::vector<FilterTap> TexelInset::listTaps() const
{
    if (m_probe->filter)
        return m_probe->filter->taps;
    std::vector<FilterTap> taps;
    for (const Tap& tap : m_probe->taps)
        taps.push_back(
            {.offset = glm::vec2(tap.texel - m_probe->texel) - m_probe->window.pointOffset, .lit = float(tap.lit)});
    return taps;
}

QList<QPointF> TexelInset::getTapPositions() const
{
    QList<QPointF> positions;
    for (const FilterTap& tap : listTaps())
        positions << toWidget(tap.offset);
    return positions;
}

void TexelInset::paintTexels(QPainter& painter) const
{
    const Array2D<float>& depths = m_probe->window.depths;
    const double side = getGridRect().width() / depths.size.x;
    const bool hasNumbers = side > painter.fontMetrics().horizontalAdvance(".8888") + spacing::tiny;
    for (int y = 0; y < depths.size.y; ++y) {
        for (int x = 0; x < depths.size.x; ++x) {
            const float depth = depths[{x, y}];
            const bool isOccluder = m_probe->biasedDepth > depth;
            const QRectF cell(x * side, (depths.size.y - 1 - y) * side, side, side);
            painter.setPen(QColor(0, 0, 0, 60));
            painter.setBrush(isOccluder ? occludingTexelColor : passingTexelColor);
            painter.drawRect(cell);
            painter.setPen(isOccluder ? Qt::white : Qt::black);
            if (hasNumbers)
                painter.drawText(cell, Qt::AlignHCenter | Qt::AlignBottom,
                                 depth < 1 ? QString::number(depth, 'f', 4).replace("0.", ".") : "1");
        }
    }
}

void TexelInset::paintTaps(QPainter& painter) const
{
    const std::vector<FilterTap> taps = listTaps();
    const double radius = taps.size() > 40 ? 2.5 : 4;
    if (m_probe->filter)
        for (const FilterTap& tap : m_probe->filter->search)
            paintSearchTap(painter, toWidget(tap.offset), radius, tap.lit == 0);
    paintCross(painter, toWidget({0, 0}), pinColor);
    for (const FilterTap& tap : taps)
        paintFilterTap(painter, toWidget(tap.offset), radius, tap.lit);
}

void TexelInset::paintKey(QPainter& painter) const
{
    const double line = painter.fontMetrics().height() + spacing::small;
    QPointF at(getGridRect().right() + spacing::huge, line / 2);
    const auto paintLabelAndAdvance = [&](const QString& label) {
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(QRectF(at + QPointF(spacing::large, -line / 2), QSizeF(width(), line)), Qt::AlignVCenter,
                         label);
        at.ry() += line;
    };
    for (const auto& [color, label] :
         {std::pair(occludingTexelColor, "occluder"), {passingTexelColor, "no occluder"}}) {
        painter.fillRect(QRectF(at - QPointF(6, 6), QSizeF(12, 12)), color);
        paintLabelAndAdvance(label);
    }
    for (const bool isLit : {true, false}) {
        paintFilterTap(painter, at, 4, float(isLit));
        paintLabelAndAdvance(isLit ? "lit tap" : "shadowed tap");
    }
    if (m_probe->filter && !m_probe->filter->search.empty()) {
        for (const bool isBlocker : {true, false}) {
            paintSearchTap(painter, at, 4, isBlocker);
            paintLabelAndAdvance(isBlocker ? "blocker" : "no blocker");
        }
    }
    paintLabelAndAdvance(QString("%1 × %1 texels").arg(m_probe->window.depths.size.x * m_probe->window.stride));
}

void TexelInset::paintEvent(QPaintEvent*)
{
    if (!m_probe)
        return;
    QPainter painter(this);
    painter.setFont(makeFont(TextSize::Small));
    paintTexels(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    paintKey(painter);
    painter.setClipRect(getGridRect());
    paintTaps(painter);
}

} // namespace shadowlab
