#include "widgets/core/FlatStyle.h"

#include "widgets/core/Theme.h"

#include <QPainter>
#include <QStyleOption>

namespace shadowlab {
namespace {

bool hasStates(const QStyleOption& option, QStyle::State states)
{
    return (option.state & states) == states;
}

void paintButtonPanel(QPainter& painter, const QStyleOption& option)
{
    const bool isHovered = hasStates(option, QStyle::State_MouseOver | QStyle::State_Enabled);
    if (option.state & (QStyle::State_On | QStyle::State_Sunken))
        fillRoundedRect(painter, option.rect, getSelectionTint(option.palette));
    else if (!hasStates(option, QStyle::State_AutoRaise))
        fillRoundedRect(painter, option.rect, isHovered ? option.palette.mid() : option.palette.button());
    else if (isHovered)
        fillRoundedRect(painter, option.rect, option.palette.button());
}

void strokePolyline(QPainter& painter, const QList<QPointF>& points, const QColor& color)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(color, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(QPolygonF(points));
    painter.restore();
}

void paintCheckBox(QPainter& painter, const QStyleOption& option)
{
    const QRectF box = option.rect;
    const bool isChecked = hasStates(option, QStyle::State_On);
    const QColor outline = option.palette.color(QPalette::Disabled, QPalette::Text);
    fillRoundedRect(painter, box,
                    isChecked && hasStates(option, QStyle::State_Enabled) ? option.palette.highlight() : outline);
    const auto toBox = [&](double x, double y) { return box.topLeft() + QPointF(x * box.width(), y * box.height()); };
    if (isChecked)
        strokePolyline(painter, {toBox(0.25, 0.52), toBox(0.43, 0.7), toBox(0.75, 0.32)}, Qt::white);
    else
        fillRoundedRect(painter, box.adjusted(1, 1, -1, -1), option.palette.base());
}

void paintSlider(QPainter& painter, const QStyleOption& option, QPointF handle)
{
    const QColor color =
        hasStates(option, QStyle::State_Enabled) ? option.palette.link().color() : option.palette.windowText().color();
    QRectF groove(option.rect.left() + spacing::tiny, handle.y() - 2, option.rect.width() - 2 * spacing::tiny, 4);
    fillRoundedRect(painter, groove, option.palette.mid());
    groove.setRight(handle.x());
    fillRoundedRect(painter, groove, color);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawEllipse(handle, 6.5, 6.5);
    painter.restore();
}

} // namespace

void fillRoundedRect(QPainter& painter, const QRectF& area, const QBrush& brush)
{
    const double radius = std::min<double>(spacing::cornerRadius, std::min(area.width(), area.height()) / 2);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(brush);
    painter.drawRoundedRect(area, radius, radius);
    painter.restore();
}

QColor getSelectionTint(const QPalette& palette)
{
    QColor tint = palette.color(QPalette::Active, QPalette::Highlight);
    tint.setAlphaF(palette.window().color().lightness() < 128 ? 0.45f : 0.2f);
    return tint;
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const
{
    switch (metric) {
    case PM_DockWidgetSeparatorExtent:
    case PM_SplitterWidth:
        return 3;
    case PM_ScrollBarExtent:
        return 10;
    case PM_ToolBarItemSpacing:
    case PM_ToolBarItemMargin:
        return spacing::tiny;
    case PM_ToolBarSeparatorExtent:
        return spacing::large;
    case PM_LayoutHorizontalSpacing:
    case PM_LayoutVerticalSpacing:
        return spacing::medium;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const
{
    const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
    if (control != CC_ScrollBar || !bar)
        return QProxyStyle::subControlRect(control, option, part, widget);

    // A scroll bar has no arrow buttons, so its groove is its whole length.
    const bool isHorizontal = bar->orientation == Qt::Horizontal;
    const int length = isHorizontal ? bar->rect.width() : bar->rect.height();
    const double visibleFraction = bar->pageStep / std::max(1.0, double(bar->maximum) - bar->minimum + bar->pageStep);
    const int handleLength = std::min(length, std::max(spacing::huge, int(length * visibleFraction)));
    const int start = sliderPositionFromValue(bar->minimum, bar->maximum, bar->sliderPosition, length - handleLength,
                                              bar->upsideDown);
    const auto makeSpan = [&](int from, int to) {
        return isHorizontal ? QRect(from, 0, to - from, bar->rect.height())
                            : QRect(0, from, bar->rect.width(), to - from);
    };
    switch (part) {
    case SC_ScrollBarGroove:
        return makeSpan(0, length);
    case SC_ScrollBarSubPage:
        return makeSpan(0, start);
    case SC_ScrollBarSlider:
        return makeSpan(start, start + handleLength);
    case SC_ScrollBarAddPage:
        return makeSpan(start + handleLength, length);
    default:
        return {};
    }
}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const
{
    switch (element) {
    case PE_PanelButtonCommand:
    case PE_PanelButtonTool:
        return paintButtonPanel(*painter, *option);
    case PE_IndicatorCheckBox:
        return paintCheckBox(*painter, *option);
    case PE_IndicatorDockWidgetResizeHandle:
        return painter->fillRect(option->rect, option->palette.dark());
    case PE_IndicatorToolBarSeparator:
        return painter->fillRect(option->rect.center().x(), option->rect.top() + spacing::small, 1,
                                 option->rect.height() - 2 * spacing::small, option->palette.mid());
    case PE_FrameTabBarBase:
        return;
    default:
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const
{
    const QRect& area = option->rect;
    if (const auto* box = qstyleoption_cast<const QStyleOptionComboBox*>(option); box && element == CE_ComboBoxLabel) {
        // Fusion clips the text instead of eliding it.
        QStyleOptionComboBox elided = *box;
        const int availableWidth = subControlRect(CC_ComboBox, box, SC_ComboBoxEditField, widget).width() - 2;
        elided.currentText = box->fontMetrics.elidedText(box->currentText, Qt::ElideRight, availableWidth);
        QProxyStyle::drawControl(element, &elided, painter, widget);
    } else if (const auto* button = qstyleoption_cast<const QStyleOptionToolButton*>(option);
               button && element == CE_ToolButtonLabel && button->toolButtonStyle == Qt::ToolButtonTextBesideIcon) {
        // Fusion leaves all the padding on the right.
        QStyleOptionToolButton centred = *button;
        centred.rect.translate(spacing::small, 0);
        QProxyStyle::drawControl(element, &centred, painter, widget);
    } else if (element == CE_TabBarTabShape) {
        if (hasStates(*option, State_Selected))
            painter->fillRect(area.left() + spacing::small, area.bottom() - 1, area.width() - 2 * spacing::small, 2,
                              option->palette.link());
    } else if (element == CE_ToolBar) {
        painter->fillRect(area.left(), area.bottom() - 1, area.width(), 2, option->palette.dark());
    } else if (element == CE_Splitter) {
        painter->fillRect(area, option->palette.window());
    } else if (element == CE_MenuBarItem && !hasStates(*option, State_Selected)) {
        // Fusion underlines the menu bar, item by item.
        QCommonStyle::drawControl(element, option, painter, widget); // NOLINT(bugprone-parent-virtual-call)
    } else if (element != CE_MenuBarEmptyArea) {
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const
{
    const auto getPart = [&](SubControl part) { return QRectF(subControlRect(control, option, part, widget)); };
    if (control == CC_ScrollBar) {
        painter->fillRect(option->rect, option->palette.window());
        fillRoundedRect(*painter, getPart(SC_ScrollBarSlider).adjusted(2, 2, -2, -2),
                        hasStates(*option, State_MouseOver) ? option->palette.placeholderText()
                                                            : option->palette.mid());
    } else if (control == CC_Slider && hasStates(*option, State_Horizontal)) {
        paintSlider(*painter, *option, getPart(SC_SliderHandle).center());
    } else if (control == CC_ComboBox) {
        paintButtonPanel(*painter, *option);
        const QPointF centre = getPart(SC_ComboBoxArrow).center();
        strokePolyline(*painter, {centre + QPointF(-4, -2), centre + QPointF(0, 2), centre + QPointF(4, -2)},
                       option->palette.placeholderText().color());
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

} // namespace shadowlab
