#include "tests/window/WindowDriver.h"
#include "widgets/core/Actions.h"
#include "widgets/core/Theme.h"
#include "widgets/docks/NotificationBar.h"
#include "widgets/view/ViewFigure.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QPushButton>
#include <QSettings>
#include <QTemporaryDir>
#include <QTextBrowser>
#include <QToolBar>
#include <QToolTip>

using namespace shadowlab;
using test::WindowDriver;

namespace {

/// The WCAG contrast ratio. Text needs at least 4.5.
double computeContrast(const QColor& first, const QColor& second)
{
    const auto luminance = [](const QColor& color) {
        const auto linear = [](double c) { return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4); };
        return 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF()) + 0.0722 * linear(color.blueF()) + 0.05;
    };
    return std::max(luminance(first) / luminance(second), luminance(second) / luminance(first));
}

/// The mean absolute difference of downsampled copies, from 0 to 255.
double computeMeanDifference(const QImage& first, const QImage& second)
{
    constexpr int side = 40;
    const auto coarse = [](const QImage& image) {
        return image.scaled(side, side, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    };
    const QImage a = coarse(first), b = coarse(second);
    double sum = 0;
    for (int i = 0; i < side * side; ++i)
        sum += std::abs(qGray(a.pixel(i % side, i / side)) - qGray(b.pixel(i % side, i / side)));
    return sum / (side * side);
}

} // namespace

class DesktopTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { QSettings().clear(); }

    void textHasSufficientContrast()
    {
        for (const Theme theme : {Theme::Dark, Theme::Light}) {
            applyTheme(theme);
            const QPalette colors = QApplication::palette(), tip = QToolTip::palette();
            for (const auto foreground :
                 {QPalette::Text, QPalette::PlaceholderText, QPalette::Link, QPalette::LinkVisited})
                for (const auto background : {QPalette::Base, QPalette::Window})
                    QVERIFY(computeContrast(colors.color(foreground), colors.color(background)) >= 4.5);
            QVERIFY(computeContrast(colors.highlightedText().color(), colors.highlight().color()) >= 4.5);
            QVERIFY(computeContrast(colors.buttonText().color(), colors.button().color()) >= 4.5);
            QVERIFY(computeContrast(tip.toolTipText().color(), tip.toolTipBase().color()) >= 4.5);
        }
    }

    void lightThemeUpdatesPagesAndPersists()
    {
        {
            QSettings().setValue("theme", "dark");
            WindowDriver driver;
            driver.window.enablePreferences();
            driver.press({"P"});
            const QPalette dark = QApplication::palette();
            const auto pagesWithDarkColors = [&] {
                return std::ranges::count_if(driver.window.findChildren<QTextBrowser*>(), [&](const auto* page) {
                    return page->isVisible() && (page->toHtml().contains(dark.link().color().name()) ||
                                                 page->toHtml().contains(dark.window().color().name()));
                });
            };
            QVERIFY(pagesWithDarkColors() >= 2);
            driver.triggerMenuItem("Light theme");
            QCOMPARE(pagesWithDarkColors(), 0);
            driver.window.close();
        }
        WindowDriver driver;
        driver.window.enablePreferences();
        QCOMPARE(QApplication::palette().base().color(), Qt::white);
    }

    void themeFollowsDesktopUntilChosen()
    {
        const auto getTheme = [] { return QApplication::palette().base() == Qt::white ? Theme::Light : Theme::Dark; };
        const Theme desktopTheme = detectDesktopTheme();
        for (const bool hasChosen : {false, true}) {
            MainWindow window;
            QCOMPARE(detectDesktopTheme(), desktopTheme);
            window.enablePreferences();
            QCOMPARE(getTheme() != desktopTheme, hasChosen);
            for (QAction* item : window.findChildren<QAction*>())
                if (item->iconText() == "Light theme" && !hasChosen)
                    item->trigger();
            window.close();
        }
    }

    void opensLayoutWithPanelsInBottomRow()
    {
        const QSettings saved(QFINDTESTDATA("format-1/preferences.conf"), QSettings::IniFormat);
        QVERIFY(saved.contains("layout"));
        for (const QString& key : saved.allKeys())
            QSettings().setValue(key, saved.value(key));
        WindowDriver driver;
        driver.window.enablePreferences();
        driver.window.waitUntilIdle();
        const Workspace& workspace = driver.window.workspace;
        for (Dock* panel : workspace.docksIn(Workspace::Area::Panel))
            QVERIFY(panel->isVisible() && driver.window.dockWidgetArea(panel) == Qt::BottomDockWidgetArea);
        QVERIFY(workspace.dock("report")->isInFront() && workspace.dock("lesson")->x() == 0);
        QCOMPARE(driver.frame().images.size(), 5U);
        const auto* toolBar = driver.window.findChild<QToolBar*>();
        QVERIFY(toolBar->isVisible() && toolBar->geometry().bottom() < workspace.dock("camera")->y());
        QCOMPARE(driver.window.toolBarArea(toolBar), Qt::TopToolBarArea);

        driver.press({"Ctrl+0"});
        QCOMPARE(driver.window.dockWidgetArea(workspace.dock("lesson")), Qt::LeftDockWidgetArea);
        QCOMPARE(workspace.dock("lesson")->y(), workspace.dock("camera")->y());
    }

    void aboutDialogShowsAndCopiesDriver()
    {
        WindowDriver driver;
        driver.triggerMenuItem("About");
        const auto* about = driver.window.findChild<QDialog*>();
        for (QPushButton* button : about->findChildren<QPushButton*>())
            if (button->text().contains("Copy"))
                button->click();
        const QString copied = QApplication::clipboard()->text();
        const DeviceInfo& gl = driver.window.renderThread.driver();
        QVERIFY(!gl.renderer.isEmpty() && copied.contains(gl.renderer) && copied.contains(gl.version));
        QCOMPARE(std::ranges::count(about->findChildren<QLabel*>(), copied, &QLabel::text), 1);
    }

    void exportsFigureWithoutChangingViews()
    {
        const QTemporaryDir directory;
        WindowDriver driver;
        driver.press({"F6"});
        driver.press({"Shift+F6"});
        const QImage before = driver.grabStillImage(View::Camera);
        const auto save = [&](const QString& name) {
            WindowDriver::answerNextFileDialog(directory.filePath(name));
            driver.triggerMenuItem("Save this view");
            driver.window.activateWindow();
            return QImage(directory.filePath(name));
        };
        const QImage figure = save("camera.png");
        QCOMPARE(driver.window.notificationBar->text(), "Saved " + directory.filePath("camera.png"));
        QCOMPARE(figure.width(), ViewFigure::length);
        const QImage image = figure.copy(0, 0, figure.width(), figure.width() * before.height() / before.width());
        QVERIFY(computeMeanDifference(image, before) < 2);
        QVERIFY(computeMeanDifference(image, before.mirrored(true, false)) > 8);
        QCOMPARE(figure.pixelColor(0, figure.height() - 1), Qt::white);

        driver.press({"S"});
        driver.press({"S"});
        QCOMPARE(driver.grabStillImage(View::Camera), before);
        QVERIFY(save("camera.bmp").isNull() && driver.window.notificationBar->text().contains("PNG"));
    }

    void waitUntilCompleteWaitsForRayTracing()
    {
        WindowDriver driver;
        driver.window.files.openBuiltIn("penumbra");
        driver.window.workspace.arrangeViews("camera,error");
        chooseTechnique(driver.window.document, "raytrace");
        driver.window.waitUntilComplete();
        QVERIFY(driver.frame().findViewImage(View::Error)->error && !driver.frame().plan.needsRefinement);
    }

    void comparePanelShowsRelevantSettings()
    {
        WindowDriver driver;
        driver.press({"D"});
        const Dock* panel = driver.window.workspace.dock("compare");
        const auto pick = [&](const QString& name, const QString& choice) {
            for (QComboBox* box : panel->findChildren<QComboBox*>())
                if (box->accessibleName() == name)
                    emit box->activated(box->findText(choice));
            driver.window.waitUntilIdle();
        };
        const auto shownRows = [&] {
            return std::ranges::count_if(panel->findChildren<QLabel*>(), &QLabel::isVisible);
        };
        pick("Technique", "Shadow map");
        const auto plain = shownRows();
        pick("Filter", "pcf");
        QVERIFY(shownRows() > plain);
        const double middle = *driver.canvas(View::Camera).divider();
        driver.press({"]"});
        QVERIFY(*driver.canvas(View::Camera).divider() > middle);
    }
};

int main(int argc, char** argv)
{
    return test::runWindowTest(argc, argv, [] { return new DesktopTest; });
}

#include "DesktopTest.moc"
