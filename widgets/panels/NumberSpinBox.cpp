#include "widgets/panels/NumberSpinBox.h"

#include <QKeyEvent>
#include <QLineEdit>

#include <cmath>

namespace shadowlab {

NumberSpinBox::NumberSpinBox(double min, double max, bool isInteger)
{
    setDecimals(isInteger ? 0 : 15);
    setRange(min, max);
    setKeyboardTracking(false);
    setButtonSymbols(NoButtons);
    setAlignment(Qt::AlignRight);
    setFocusPolicy(Qt::StrongFocus);
    setCorrectionMode(CorrectToNearestValue);
}

void NumberSpinBox::display(double number)
{
    if (value() == number || (hasFocus() && lineEdit()->isModified()))
        return;
    const QSignalBlocker blocker(this);
    setValue(number);
    if (decimals() > 0)
        setSingleStep(number == 0 ? 0.1 : std::pow(10, std::floor(std::log10(std::abs(number))) - 1));
}

QString NumberSpinBox::textFromValue(double number) const
{
    return QString::number(number, 'g', 5);
}

double NumberSpinBox::valueFromText(const QString& text) const
{
    // The text is rounded, so leaving the box untouched must not change the number.
    return text == textFromValue(value()) ? value() : QString(text).replace(',', '.').toDouble();
}

QValidator::State NumberSpinBox::validate(QString& text, int&) const
{
    bool isNumber = false;
    const double number = QString(text).replace(',', '.').toDouble(&isNumber);
    return isNumber && number >= minimum() && number <= maximum() ? QValidator::Acceptable : QValidator::Intermediate;
}

QSize NumberSpinBox::sizeHint() const
{
    return {fontMetrics().horizontalAdvance("888888") + 6, fontMetrics().height() + 7};
}

QSize NumberSpinBox::minimumSizeHint() const
{
    return sizeHint();
}

void NumberSpinBox::keyPressEvent(QKeyEvent* event)
{
    QDoubleSpinBox::keyPressEvent(event);
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        clearFocus();
}

void NumberSpinBox::wheelEvent(QWheelEvent* event)
{
    // Scrolling a panel must not change the numbers that pass under the pointer.
    if (hasFocus())
        QDoubleSpinBox::wheelEvent(event);
    else
        event->ignore();
}

} // namespace shadowlab
