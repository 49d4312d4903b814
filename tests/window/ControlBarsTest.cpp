// The toolbar and the transport bar.

#include "renderer/techniques/Techniques.h"
#include "tests/window/WindowDriver.h"
#include "widgets/core/Actions.h"
#include "widgets/panels/PassStrip.h"
#include "widgets/panels/PseudocodeView.h"

#include <QTabWidget>
#include <QTextBrowser>
#include <QToolBar>
#include <QToolButton>

using namespace shadowlab;
using test::WindowDriver;

namespace {

void clickButton(WindowDriver& driver, const QString& name)
{
    const QList<QToolButton*> buttons = driver.window.findChildren<QToolButton*>();
    const auto button = std::ranges::find_if(buttons, [&](const QToolButton* each) {
        return each->isVisible() && (each->text() == name || each->accessibleName() == name);
    });
    QVERIFY2(button != buttons.end(), qPrintable(name));
    (*button)->click();
    driver.window.waitUntilIdle();
}

} // namespace

class ControlBarsTest : public QObject {
    Q_OBJECT

private slots:
    void toolBarMirrorsMenus()
    {
        WindowDriver driver;
        const auto* toolBar = driver.window.findChild<QToolBar*>();
        const auto listCheckedButtons = [&] {
            QStringList labels;
            for (const QAction* action : toolBar->actions())
                if (action->isChecked())
                    labels << action->text();
            return labels.join(", ");
        };
        for (QAction* action : toolBar->actions())
            QVERIFY(action->isSeparator() ||
                    (toolBar->widgetForAction(action)->isVisible() && !action->icon().pixmap(20).isNull()));
        clickButton(driver, "Shadow volumes");
        QCOMPARE(driver.state().technique, "volume");
        driver.press({"2"});
        clickButton(driver, "Shadow map");
        clickButton(driver, "Probe");
        QVERIFY(driver.frame().probe);
        QTRY_COMPARE(listCheckedButtons(), "Shadow map, Probe");
        driver.press({"Esc"});
        QTRY_COMPARE(listCheckedButtons(), "Shadow map");
    }

    void passStripHasThumbnailsAndWholeTitles()
    {
        WindowDriver driver;
        const auto* strip = driver.window.findChild<PassStrip*>();
        const QFontMetrics metrics(makeFont(TextSize::Small));
        for (const char* technique : {"1", "2", "3", "4", "5"}) {
            driver.press({technique});
            driver.window.waitUntilComplete();
            QVERIFY(strip->count() >= 2 && strip->count() <= 8);
            const QRect titleRect = strip->getTitleRect();
            QCOMPARE_LE(titleRect.bottom(), strip->viewport()->height());
            for (int row = 0; row < strip->count(); ++row) {
                QVERIFY(
                    titleRect.contains(metrics.boundingRect(titleRect, Qt::TextWordWrap, strip->item(row)->text())));
                QVERIFY(!strip->getThumbnail(row).isNull());
            }
            QVERIFY(strip->getThumbnail(0) != strip->getThumbnail(strip->count() - 1));
        }

        // A group unfolds while it contains the current pass.
        driver.press({"3"});
        stepTo(driver.window.session, 6);
        driver.window.waitUntilIdle();
        QCOMPARE(strip->count(), int(driver.frame().plan.passes.size()));
        QCOMPARE(strip->currentRow(), 5);
    }

    void thumbnailsWaitUntilAnimationStops()
    {
        WindowDriver driver;
        MainWindow& window = driver.window;
        window.waitUntilComplete();
        const auto* strip = window.findChild<PassStrip*>();
        const QImage before = strip->getThumbnail(1);
        window.animator.setPlaying(true);
        const int frameCount = window.scheduler.frameCount();
        QVERIFY(QTest::qWaitFor(
            [&] { return window.passThumbnailer.isBusy() || window.scheduler.frameCount() > frameCount + 5; }, 60'000));
        QVERIFY(!window.passThumbnailer.isBusy() && strip->getThumbnail(1) == before);
        window.animator.setPlaying(false);
        window.waitUntilComplete();
        QVERIFY(strip->getThumbnail(1) != before);
    }

    void transportMarksPseudocodeAndFoldsState()
    {
        WindowDriver driver;
        driver.window.files.openBuiltIn("cube");
        driver.window.waitUntilIdle();
        const auto* pseudocode = driver.window.findChild<PseudocodeView*>();
        QVERIFY(pseudocode->isVisible() && pseudocode->getMarkedLines().isEmpty());
        clickButton(driver, "Before any pass");
        QSet<QString> markedLines;
        for (std::size_t step = 1; step <= 8; ++step) {
            clickButton(driver, "Next pass");
            QCOMPARE(pseudocode->getMarkedLines().size(), 1);
            markedLines << pseudocode->getMarkedLines().first();
        }
        QCOMPARE(markedLines.size(), 8);
        clickButton(driver, "Previous pass");
        QCOMPARE(pseudocode->getMarkedLines().first(), "back faces: stencil −1 on z-pass");

        auto* state = qobject_cast<QTextBrowser*>(
            driver.window.workspace.dock("passes")->findChild<QTabWidget*>()->currentWidget());
        QVERIFY(state->toPlainText().contains("Stencil writes") && !state->toPlainText().contains("Depth writes"));
        emit state->anchorClicked({"unfold"});
        QVERIFY(state->toPlainText().contains("Depth writes") && state->toPlainText().contains("GL_DECR_WRAP"));
        clickButton(driver, "Whole frame");
        QVERIFY(!driver.frame().steps);
    }
};

int main(int argc, char** argv)
{
    return test::runWindowTest(argc, argv, [] { return new ControlBarsTest; });
}

#include "ControlBarsTest.moc"
