#include "tests/monkey/Controls.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QMenu>
#include <QSlider>
#include <QTabBar>
#include <QTest>
#include <QTextBrowser>

#include <cstdio>

namespace shadowlab::test {
namespace {

template <class... Kinds>
bool isOneOf(const QWidget* widget)
{
    return (qobject_cast<const Kinds*>(widget) || ...);
}

void typeNumber(SeededRandom& random, QDoubleSpinBox& box)
{
    const double number =
        chooseRandom(random, std::array{box.minimum(), box.maximum(), 0.0, 1e-6, 1e6, -box.value(), 2 * box.value(),
                                        box.value() + 1, double(random.between(-3, 3))});
    logAction(QString("  types %1").arg(number));
    box.setValue(number);
}

} // namespace

QPoint chooseRandomPoint(SeededRandom& random, const QWidget& widget)
{
    return {random.below(std::max(widget.width(), 1)), random.below(std::max(widget.height(), 1))};
}

void logAction(const QString& text)
{
    std::puts(qUtf8Printable(text));
    std::fflush(stdout);
}

QWidgetList listControls(const QWidget& window)
{
    QWidgetList controls = window.findChildren<QWidget*>();
    controls.removeIf([](const QWidget* widget) {
        return !widget->isVisible() || !widget->isEnabled() || isOneOf<QDoubleSpinBox>(widget->parentWidget()) ||
               !isOneOf<QAbstractButton, QSlider, QComboBox, QDoubleSpinBox, QLineEdit, QAbstractItemView, QTabBar,
                        QTextBrowser>(widget);
    });
    return controls;
}

void operate(SeededRandom& random, QWidget& control)
{
    logAction(QString("operates the %1 \"%2\"")
                  .arg(control.metaObject()->className(), control.accessibleName().isEmpty()
                                                              ? control.property("text").toString()
                                                              : control.accessibleName()));
    if (auto* button = qobject_cast<QAbstractButton*>(&control)) {
        button->click();
    } else if (auto* slider = qobject_cast<QSlider*>(&control)) {
        slider->setValue(std::clamp(qRound(random.between(-0.2f, 1.2f) * float(slider->maximum())), slider->minimum(),
                                    slider->maximum()));
    } else if (auto* box = qobject_cast<QDoubleSpinBox*>(&control)) {
        typeNumber(random, *box);
    } else if (isOneOf<QComboBox>(&control)) {
        QTest::keyClick(&control,
                        chooseRandom(random, std::array{Qt::Key_Down, Qt::Key_Down, Qt::Key_Up, Qt::Key_End}));
    } else if (isOneOf<QLineEdit>(&control)) {
        QTest::keyClicks(&control, "<b>%1&");
        QTest::keyClick(&control, Qt::Key_Return);
    } else {
        auto* area = qobject_cast<QAbstractScrollArea*>(&control);
        QWidget* face = area ? area->viewport() : &control;
        QTest::mouseClick(face, Qt::LeftButton, {}, chooseRandomPoint(random, *face));
    }
}

QList<QAction*> listMenuItems(const QWidget& menu)
{
    QList<QAction*> items;
    for (QAction* action : menu.actions()) {
        if (QMenu* submenu = action->menu()) {
            emit submenu->aboutToShow();
            items += listMenuItems(*submenu);
        } else if (action->isEnabled() && !action->isSeparator()) {
            items << action;
        }
    }
    return items;
}

} // namespace shadowlab::test
