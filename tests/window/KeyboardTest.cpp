#include "lessons/exercises/ExerciseReader.h"
#include "tests/window/WindowDriver.h"
#include "widgets/core/Actions.h"
#include "widgets/view/HistogramStrip.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>
#include <QRegularExpression>
#include <QSlider>
#include <QTabBar>
#include <QTextBrowser>

using namespace shadowlab;
using test::WindowDriver;

namespace {

template <class... Types>
bool isAnyOf(const QWidget* widget)
{
    return (... || qobject_cast<const Types*>(widget));
}

bool isValueEditor(const QWidget* widget)
{
    return isAnyOf<QCheckBox, QComboBox, QSlider, QAbstractSpinBox, QLineEdit>(widget);
}

/// An interactive widget that is not a subcontrol of another.
bool isControl(const QWidget* widget)
{
    return widget->isVisible() && widget->isEnabled() && !isAnyOf<QAbstractSpinBox, QTabBar>(widget->parentWidget()) &&
           (isValueEditor(widget) ||
            isAnyOf<QAbstractButton, QAbstractItemView, QTabBar, QTextBrowser, ViewOverlay, HistogramStrip>(widget));
}

QString getAccessibleName(const QWidget* widget)
{
    const auto* button = qobject_cast<const QAbstractButton*>(widget);
    return button && widget->accessibleName().isEmpty() ? button->text() : widget->accessibleName();
}

bool hasToolTip(const QWidget* widget)
{
    return widget && (!widget->toolTip().isEmpty() || hasToolTip(widget->parentWidget()));
}

/// Tabs through the window once, and returns the accessibility errors of its controls.
QStringList findAccessibilityErrors(WindowDriver& driver)
{
    QSet<const QWidget*> reached;
    for (; !reached.contains(QApplication::focusWidget()); driver.window.focusNavigator.moveFocus(true))
        reached << QApplication::focusWidget();
    QStringList errors;
    for (const Dock* dock : driver.window.findChildren<Dock*>()) {
        for (const QWidget* widget : dock->widget()->findChildren<QWidget*>()) {
            if (!dock->isInFront() || !(isControl(widget) || reached.contains(widget)))
                continue;
            const QString which =
                dock->objectName() + ": " + widget->metaObject()->className() + ' ' + getAccessibleName(widget);
            if (!reached.contains(widget))
                errors << which + " is out of Tab's reach";
            if (!getAccessibleName(widget).contains(QRegularExpression("\\p{L}{2}")))
                errors << which + " has no name";
            if (isValueEditor(widget) && !hasToolTip(widget))
                errors << which + " has no tooltip";
        }
    }
    return errors;
}

/// Sends the key to the QWindow, so that it passes through shortcut handling.
void type(WindowDriver& driver, Qt::Key key, Qt::KeyboardModifiers modifiers = {})
{
    QTest::keyClick(QGuiApplication::focusWindow(), key, modifiers);
    driver.window.waitUntilIdle();
}

void tabTo(WindowDriver& driver, const QString& name)
{
    for (int presses = 0; presses < 60 && getAccessibleName(QApplication::focusWidget()) != name; ++presses)
        type(driver, Qt::Key_Tab);
    QCOMPARE(getAccessibleName(QApplication::focusWidget()), name);
}

} // namespace

class KeyboardTest : public QObject {
    Q_OBJECT

private slots:
    void everyControlHasTabStopNameAndToolTip()
    {
        WindowDriver driver;
        MainWindow& window = driver.window;
        QStringList errors;
        const auto walk = [&] {
            window.waitUntilIdle();
            errors << findAccessibilityErrors(driver);
        };
        driver.press({"B"});
        tabTo(driver, "Advanced");
        type(driver, Qt::Key_Space);
        for (const Technique& technique : getTechniques()) {
            chooseTechnique(window.document, technique.id);
            walk();
        }
        driver.press({"2"});
        driver.press({"N"});
        driver.press({"Ctrl+Shift+M"});
        for (Dock* side : window.workspace.docksIn(Workspace::Area::Side)) {
            window.workspace.reveal(side->objectName());
            walk();
            for (QTabBar* tabs : side->findChildren<QTabBar*>()) {
                for (int tab = 1; tab < tabs->count(); ++tab) {
                    tabs->setCurrentIndex(tab);
                    walk();
                }
            }
        }
        window.workspace.reveal("scene");
        window.session.selection.select({Selection::Kind::Object, 1});
        walk();
        for (const Light::Type light : {Light::Type::Spot, Light::Type::Directional}) {
            addLight(window.session, light);
            walk();
        }
        WindowDriver::answerNextQuestion(QMessageBox::Discard);
        window.shaderEditor.start(openExercise("pcf", {}));
        walk();
        errors.removeDuplicates();
        for (const QString& error : errors)
            qWarning() << error;
        QVERIFY(errors.isEmpty());
    }

    void tabFollowsReadingOrder()
    {
        WindowDriver driver;
        // This rebuilds the settings form, which Qt's default focus chain would put last.
        driver.press({"4"});
        driver.press({"2"});
        QStringList names;
        while (names.size() < 60 && (names.isEmpty() || !driver.overlay(View::Camera).hasFocus())) {
            names << getAccessibleName(QApplication::focusWidget());
            type(driver, Qt::Key_Tab);
            QVERIFY(QApplication::focusWidget()->findChild<QWidget*>("focus ring"));
        }
        names.removeDuplicates();
        QCOMPARE(names.join(", "),
                 "Camera view, Light's eye view, Depth map view, Light range view, Stencil heatmap view, "
                 "Lesson, Course, The step's text, ◂ Back, Go to a step, Play, Next ▸, "
                 "Technique, Shadows, Map size, Bias, Slope-scaled bias, Filter, Advanced, "
                 "Before any pass, Previous pass, Play the passes, Next pass, Whole frame, "
                 "Passes, Details of the pass, OpenGL state");
        type(driver, Qt::Key_Backtab, Qt::ShiftModifier);
        QCOMPARE(getAccessibleName(QApplication::focusWidget()), "OpenGL state");
    }

    void spaceActivatesOnlyKeyboardFocusedControl()
    {
        WindowDriver driver;
        tabTo(driver, "Shadows");
        type(driver, Qt::Key_Space);
        QVERIFY(!driver.state().settings[setting::shadows] && !driver.window.animator.isPlaying());

        QTest::mouseClick(driver.window.windowHandle(), Qt::LeftButton, {},
                          QApplication::focusWidget()->mapTo(&driver.window, QPoint(6, 8)));
        QVERIFY(driver.state().settings[setting::shadows] && !driver.window.findChild<QWidget*>("focus ring"));
        QTest::keyClick(driver.window.windowHandle(), Qt::Key_Space);
        QVERIFY(driver.state().settings[setting::shadows] && driver.window.animator.isPlaying());
    }

    void openMenuOverridesShortcuts()
    {
        WindowDriver driver;
        type(driver, Qt::Key_R, Qt::AltModifier);
        QVERIFY(QApplication::activePopupWidget());
        for (const Qt::Key key : {Qt::Key_4, Qt::Key_S, Qt::Key_PageDown})
            type(driver, key);
        QVERIFY(driver.state().technique == "map" && driver.state().settings[setting::shadows]);
        QCOMPARE(driver.window.course.player.step(), 0U);
        // Here N is "Next pass". Outside it would pin a point and cut a section.
        type(driver, Qt::Key_N);
        QVERIFY(!QApplication::activePopupWidget() && !driver.state().probe);
        QCOMPARE(driver.frame().steps, 0U);
    }

    void zoomsAndClosesViewByKeyboard()
    {
        WindowDriver driver;
        const Camera camera = driver.state().scene.camera;
        const ViewRequest& request = driver.canvas(View::Depth).request();
        for (const Qt::Key key : {Qt::Key_F6, Qt::Key_F6, Qt::Key_Z, Qt::Key_Z})
            type(driver, key);
        const Region middle = request.zoom;
        QVERIFY(middle.size().x < 0.7f);
        type(driver, Qt::Key_Right, Qt::ShiftModifier);
        QVERIFY(request.zoom.low.x > middle.low.x && driver.state().scene.camera == camera);

        for (const Qt::Key key : {Qt::Key_B, Qt::Key_Tab, Qt::Key_Right})
            type(driver, key);
        QVERIFY(request.range && request.range->low > 0 && driver.state().scene.camera == camera);
        type(driver, Qt::Key_F4, Qt::ControlModifier);
        QVERIFY(driver.window.workspace.dock("depth")->isHidden());
    }

    void helpListsAndFiltersShortcuts()
    {
        WindowDriver driver;
        driver.press({"F1"});
        const auto* dialog = driver.window.findChild<QDialog*>();
        const auto* section = dialog->findChild<QTextBrowser*>();
        for (const QAction* item : driver.window.findChildren<QAction*>())
            if (!item->shortcut().isEmpty())
                QVERIFY2(section->toPlainText().contains(item->iconText() + '\n' +
                                                         item->shortcut().toString(QKeySequence::NativeText)),
                         qPrintable(item->text()));
        dialog->findChild<QLineEdit*>()->setText("FIGURE");
        // Newer versions of Qt leave the ellipsis out.
        QCOMPARE(section->toPlainText().simplified().remove("…"), "View Save this view as a figure Ctrl+P");
    }

    void mnemonicsAreUnique()
    {
        WindowDriver driver;
        QWidgetList menus{driver.window.menuBar()};
        for (QMenu* menu : driver.window.findChildren<QMenu*>())
            menus << menu;
        for (const QWidget* menu : menus) {
            QSet<QKeySequence> used;
            for (const QAction* item : menu->actions()) {
                const QKeySequence letter = QKeySequence::mnemonic(item->text());
                QVERIFY2(letter.isEmpty() || !used.contains(letter), qPrintable(item->text()));
                used << letter;
            }
        }
    }
};

int main(int argc, char** argv)
{
    return test::runWindowTest(argc, argv, [] { return new KeyboardTest; });
}

#include "KeyboardTest.moc"
