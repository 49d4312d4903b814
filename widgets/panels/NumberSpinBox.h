#pragma once

#include <QDoubleSpinBox>

namespace shadowlab {

/// A narrow spin box for numbers of any magnitude. Enter clears its focus.
class NumberSpinBox : public QDoubleSpinBox {
public:
    NumberSpinBox(double min, double max, bool isInteger = false);

    /// Sets the value without emitting a signal or interrupting typing.
    void display(double number);

    QString textFromValue(double number) const override;
    double valueFromText(const QString& text) const override;
    QValidator::State validate(QString& text, int& position) const override;
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
};

} // namespace shadowlab
