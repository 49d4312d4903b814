#include "widgets/course/StageControl.h"

#include "renderer/scene/AxisScale.h"
#include "widgets/core/Actions.h"
#include "widgets/core/Theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace shadowlab {
namespace {

constexpr int maxNumberPosition = 180;

AxisScale makeSettingScale(const SettingInfo& setting)
{
    return {setting.minimum, setting.maximum, std::holds_alternative<int>(setting.initial), setting.logarithmic};
}

} // namespace

StageControl::StageControl(Document& document, const SettingInfo& setting, QWidget* parent)
    : QAbstractSlider(parent), m_document(document), m_setting(setting)
{
    setObjectName(setting.key);
    setAccessibleName(setting.label);
    setOrientation(Qt::Horizontal);
    setFocusPolicy(Qt::NoFocus);
    setMaximum(isSwitch() ? 1 : setting.choices.isEmpty() ? maxNumberPosition : int(setting.choices.size()) - 1);
    readSetting();
    connect(&document, &Document::stateChanged, this, &StageControl::readSetting);
    connect(this, &QAbstractSlider::valueChanged, this,
            [this](int position) { changeSetting(m_document, m_setting, toSettingValue(position)); });
}

SettingValue StageControl::toSettingValue(int position) const
{
    if (isSwitch())
        return position != 0;
    if (!m_setting.choices.isEmpty())
        return m_setting.choices[position];
    const AxisScale scale = makeSettingScale(m_setting);
    const double number = scale.fromFraction(double(position) / maximum(), 3);
    return scale.isInteger ? SettingValue(int(number)) : SettingValue(number);
}

int StageControl::toPosition(const SettingValue& value) const
{
    if (isSwitch())
        return int(std::get<bool>(value));
    if (const auto* choice = std::get_if<QString>(&value))
        return int(m_setting.choices.indexOf(*choice));
    const AxisScale scale = makeSettingScale(m_setting);
    return qRound(maximum() * scale.toFraction(scale.isInteger ? std::get<int>(value) : std::get<double>(value)));
}

void StageControl::readSetting()
{
    const QSignalBlocker blocker(this);
    setValue(toPosition(m_document.state().settings.value(m_setting)));
    update();
}

int StageControl::heightForWidth(int width) const
{
    const int line = fontMetrics().height();
    if (!isSwitch())
        return 2 * line + line / 4;
    return fontMetrics().boundingRect(0, 0, width - 5 * line / 2, 0, Qt::TextWordWrap, m_setting.label).height() +
           line / 3;
}

QLineF StageControl::trackLine() const
{
    const double line = fontMetrics().height(), radius = line / 2;
    return isSwitch() ? QLineF(radius, height() / 2.0, radius + line, height() / 2.0)
                      : QLineF(radius, 1.55 * line, width() - radius, 1.55 * line);
}

QRect StageControl::labelRect() const
{
    const int line = fontMetrics().height();
    return isSwitch() ? rect().adjusted(5 * line / 2, 0, 0, 0) : QRect(0, 0, width(), line);
}

void StageControl::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const double line = fontMetrics().height();
    if (isSwitch()) {
        painter.drawText(labelRect(), Qt::AlignVCenter | Qt::TextWordWrap, m_setting.label);
    } else {
        const QString text = toText(m_document.state().settings.value(m_setting));
        const int labelWidth = width() - fontMetrics().horizontalAdvance(text + ' ');
        painter.drawText(labelRect(), Qt::AlignLeft,
                         fontMetrics().elidedText(m_setting.label, Qt::ElideRight, labelWidth));
        painter.setPen(accentColor);
        painter.drawText(labelRect(), Qt::AlignRight, text);
    }

    const QLineF track = trackLine();
    const QPointF handle = track.pointAt(double(value()) / std::max(maximum(), 1));
    QPen pen(palette().mid(), isSwitch() ? line : line / 4, Qt::SolidLine, Qt::RoundCap);
    painter.setPen(pen);
    painter.drawLine(track);
    pen.setColor(accentColor);
    painter.setPen(pen);
    if (value() > 0)
        painter.drawLine(track.p1(), handle);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Qt::white);
    painter.drawEllipse(handle, 0.38 * line, 0.38 * line);
}

void StageControl::mousePressEvent(QMouseEvent* event)
{
    if (isSwitch())
        return setValue(1 - value());
    m_document.beginGesture();
    mouseMoveEvent(event);
}

void StageControl::mouseMoveEvent(QMouseEvent* event)
{
    if (!isSwitch())
        setValue(qRound(maximum() * (event->position().x() - trackLine().x1()) / std::max(trackLine().dx(), 1.0)));
}

void StageControl::mouseReleaseEvent(QMouseEvent*)
{
    m_document.endGesture();
}

} // namespace shadowlab
