#include "renderer/io/BuiltInScenes.h"
#include "renderer/techniques/shadow_map/ShadowMapSettings.h"
#include "tests/support/Scenes.h"
#include "tests/window/WindowDriver.h"
#include "widgets/analysis/SweepPanel.h"
#include "widgets/analysis/TexelInset.h"
#include "widgets/core/Actions.h"
#include "widgets/view/HistogramStrip.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSlider>

using namespace shadowlab;
using test::WindowDriver;

namespace {

void showAcne(WindowDriver& driver)
{
    driver.window.document.replace(
        test::withSettings(builtInScene("teapot"),
                           {"map.size=128", "map.bias=0", "map.slope_bias=0", "map.filter=nearest"}),
        {});
    driver.window.waitUntilIdle();
}

template <class Widget>
Widget* findInDock(const WindowDriver& driver, const QString& dock, const QString& name = {})
{
    return driver.window.workspace.dock(dock)->findChild<Widget*>(name);
}

} // namespace

class AnalysisTest : public QObject {
    Q_OBJECT

private slots:
    void pinsProbeAndAppliesSuggestedFix()
    {
        WindowDriver driver;
        showAcne(driver);
        QVERIFY(driver.window.workspace.dock("probe")->isHidden());
        driver.click(View::Camera, driver.projectToView(View::Camera, {-8, 22, 20}));
        QTRY_VERIFY(driver.frame().probe);
        driver.window.waitUntilIdle();
        QVERIFY(driver.window.workspace.dock("probe")->isVisible());

        driver.overlay(View::Camera).setFocus();
        const auto hasAcne = [&] {
            return driver.frame().probe->diagnosis && driver.frame().probe->diagnosis->name == "acne";
        };
        for (int presses = 0; presses == 0 || (presses < 12 && !hasAcne()); ++presses) {
            const glm::ivec2 before = driver.frame().probe->pixel;
            driver.press({"Down"});
            QVERIFY(driver.frame().probe->pixel == before + glm::ivec2(0, 1));
        }
        QVERIFY(hasAcne());
        findInDock<QPushButton>(driver, "probe", "remedy")->click();
        driver.window.waitUntilIdle();
        QVERIFY(driver.frame().probe->lit && !driver.frame().probe->diagnosis);

        driver.press({"N"});
        QVERIFY(driver.frame().section && driver.frame().section->overlay);
        driver.press({"N"});
        driver.press({"Esc"});
        QVERIFY(!driver.frame().probe && !driver.frame().section && driver.window.workspace.dock("probe")->isHidden());
    }

    void errorViewCountsAfterRayTracing()
    {
        WindowDriver driver;
        showAcne(driver);
        driver.press({"W"});
        QTRY_VERIFY_WITH_TIMEOUT(driver.frame().findViewImage(View::Error)->error, 60'000);
        QVERIFY(driver.frame().findViewImage(View::Error)->error->wronglyDark > 1000);
    }

    void holdingKeyShowsGroundTruth()
    {
        WindowDriver driver;
        showAcne(driver);
        const QImage withAcne = driver.grabStillImage(View::Camera);
        QTest::keyPress(&driver.window, Qt::Key_H);
        driver.window.waitUntilIdle();
        QCOMPARE(driver.frame().variants.at(0).variant.technique, "raytrace");
        QVERIFY(driver.grabStillImage(View::Camera) != withAcne);
        QTest::keyRelease(&driver.window, Qt::Key_H);
        driver.window.waitUntilIdle();
        QCOMPARE(driver.grabStillImage(View::Camera), withAcne);
    }

    void comparesTwoOrFourVariants()
    {
        WindowDriver driver;
        showAcne(driver);
        driver.press({"D"});
        const double middle = *driver.canvas(View::Camera).divider();
        driver.drag(View::Camera, {middle, 40}, {middle - 50, 40});
        QCOMPARE(*driver.canvas(View::Camera).divider(), middle - 50);

        emit findInDock<QComboBox>(driver, "compare")->activated(1);
        QTRY_VERIFY_WITH_TIMEOUT(driver.frame().variants.size() == 4 && driver.frame().variants[3].error, 60'000);
        QVERIFY(driver.frame().variants[0].error->errorFraction() >
                10 * driver.frame().variants[1].error->errorFraction());
        driver.press({"D"});
        QVERIFY(driver.frame().variants.empty());
    }

    void clickOnSweepSetsValue()
    {
        WindowDriver driver;
        showAcne(driver);
        driver.press({"V"});
        auto* panel = findInDock<SweepPanel>(driver, "sweep");
        QTRY_VERIFY_WITH_TIMEOUT(panel->sweep().setting && !panel->sweep().getNextValue(), 60'000);
        const std::vector<SweepSample> samples = panel->sweep().samples;
        QVERIFY(samples.front().error.wronglyDark > samples.back().error.wronglyDark);
        QVERIFY(samples.front().error.wronglyLit < samples.back().error.wronglyLit);
        QTest::mouseClick(panel, Qt::LeftButton, {}, panel->plotArea().center().toPoint());
        QVERIFY(driver.state().settings[setting::mapBias] > 1);
        QCOMPARE(panel->sweep().samples.size(), samples.size());
    }

    void inspectorScrubsAndPlaysFrame()
    {
        WindowDriver driver;
        driver.press({"Q"});
        driver.press({"."});
        driver.press({"."});
        QVERIFY(std::ranges::any_of(driver.window.workspace.dock("inspector")->findChildren<QPlainTextEdit*>(),
                                    [](auto* code) { return code->toPlainText().contains("glPolygonOffset"); }));
        QCOMPARE(driver.frame().passReports.size(), 2U);

        const auto empty = [&] {
            return std::ranges::count(driver.frame().findViewImage(View::Depth)->values.cells, 1.f);
        };
        const auto whenFull = empty();
        findInDock<QSlider>(driver, "inspector")->setValue(60);
        driver.window.waitUntilIdle();
        QVERIFY(empty() > whenFull);

        driver.press({"Shift+Space"});
        QTRY_VERIFY_WITH_TIMEOUT(!driver.window.analysis.passPlayback.isPlaying(), 60'000);
        QVERIFY(std::holds_alternative<std::monostate>(driver.state().pass));
    }

    void adjustsHistogramAndCopiesView()
    {
        WindowDriver driver;
        driver.press({"B"});
        auto* strip = findInDock<HistogramStrip>(driver, "depth");
        const Legend before = driver.canvas(View::Depth).image()->legend;
        QTest::mousePress(strip, Qt::LeftButton, {}, {strip->width() - 8, 5});
        QTest::mouseMove(strip, {strip->width() / 2, 5});
        QTest::mouseRelease(strip, Qt::LeftButton, {}, {strip->width() / 2, 5});
        driver.window.waitUntilIdle();
        QVERIFY(driver.canvas(View::Depth).image()->legend.ticks != before.ticks);

        driver.press({"Ctrl+Shift+C"});
        QVERIFY(QApplication::clipboard()->image().width() > 200);
    }

    void toolsShareOneTabGroup()
    {
        WindowDriver driver;
        const Workspace& workspace = driver.window.workspace;
        const QSize cameraSize = workspace.dock("camera")->size();
        const QList<std::pair<QString, QString>> tools{
            {"N", "section"}, {"O", "overview"}, {"D", "compare"}, {"Q", "inspector"}};
        for (const auto& [key, id] : tools) {
            driver.press(key);
            QVERIFY2(workspace.dock(id)->isInFront(), qPrintable(id));
            QCOMPARE_GE(workspace.dock("camera")->width(), 450);
        }
        QCOMPARE(driver.window.tabifiedDockWidgets(workspace.dock("section")).size(), 4);
        driver.press({"N"});
        QVERIFY(workspace.dock("section")->isInFront() && driver.frame().section);

        for (const char* id : {"section", "overview", "compare", "inspector", "probe"}) {
            workspace.dock(id)->close();
            driver.window.waitUntilIdle();
        }
        QTRY_COMPARE(driver.frame().images.size(), 5U);
        QVERIFY(std::abs(workspace.dock("camera")->width() - cameraSize.width()) < 8);
    }

    void probeInsetSeparatesFilterTaps()
    {
        WindowDriver driver;
        driver.window.document.replace(test::withSettings(builtInScene("teapot"), {"map.filter=pcf"}), {});
        pin(driver.window.document, glm::vec3(55, 0, -30));
        driver.window.waitUntilIdle();
        const auto* inset = findInDock<TexelInset>(driver, "probe");
        QVERIFY(inset->isVisible());
        const QList<QPointF> positions = inset->getTapPositions();
        QCOMPARE_GE(positions.size(), 9);
        for (qsizetype i = 0; i < positions.size(); ++i) {
            QVERIFY(QRectF(inset->rect()).contains(positions[i]));
            for (qsizetype j = 0; j < i; ++j)
                QCOMPARE_GT(QLineF(positions[i], positions[j]).length(), 10);
        }
        const auto* probe = driver.frame().probe->find<ShadowMapProbe>();
        QCOMPARE(probe->window.depths[probe->window.depths.size / 2], probe->storedDepth);
        driver.press({"4"});
        QVERIFY(!inset->isVisible());
    }

    void closingSidePanelRestoresLayout()
    {
        WindowDriver driver;
        const auto widths = [&] {
            return QList{driver.window.workspace.dock("camera")->width(),
                         driver.window.workspace.dock("lesson")->width()};
        };
        const QList<int> before = widths();
        for (const char* key : {"Q", "D", "Ctrl+E"}) {
            driver.press({key});
            QVERIFY(widths()[0] > before[0] * 0.6 && widths()[1] > before[1] * 0.6);
            driver.press({key});
            QVERIFY(std::abs(widths()[0] - before[0]) < 8 && std::abs(widths()[1] - before[1]) < 8);
        }
    }
};

int main(int argc, char** argv)
{
    return test::runWindowTest(argc, argv, [] { return new AnalysisTest; });
}

#include "AnalysisTest.moc"
