#include "lessons/LessonLoader.h"
#include "renderer/io/Files.h"
#include "renderer/techniques/shadow_map/ShadowMapSettings.h"
#include "tests/window/WindowDriver.h"
#include "widgets/course/Stage.h"

#include <QAbstractSlider>
#include <QApplication>
#include <QLabel>
#include <QScrollBar>
#include <QTemporaryDir>
#include <QTest>
#include <QTextBrowser>

using namespace shadowlab;
using namespace shadowlab::test;

namespace {

constexpr int lectureTimeout = 60'000;

/// Presents on a stage of 960 × 540 pixels.
struct LectureDriver : WindowDriver {
    LessonPlayer& player = window.course.player;
    PresentationMode& presentation = window.course.presentation;
    QTemporaryDir directory;

    void present()
    {
        presentation.setStageSize({960, 540});
        press({"F5"});
        if (!QTest::qWaitForWindowActive(&stage()))
            qFatal("The stage did not become active.");
        window.waitUntilIdle();
    }
    void present(const QString& lessonId, std::size_t stepNumber)
    {
        player.start(findLesson(lessonId), stepNumber - 1);
        present();
    }
    void presentMarkdown(const QByteArray& steps)
    {
        writeFile(directory.filePath("lesson.md"), "---\nformat: 2\n---\n# Mine\n" + steps);
        player.start(openPlaylist(directory.filePath("lesson.md")), 0, 0);
        present();
    }
    void pressOnStage(const QKeySequence& keys)
    {
        QTest::keySequence(&stage(), keys);
        window.waitUntilIdle();
    }
    Stage& stage() const { return *presentation.stage(); }
    QTextBrowser& caption() const { return *stage().findChild<QTextBrowser*>(); }
    QColor readPixel(QPoint position) const { return stage().grab().toImage().pixelColor(position); }
    QStringList listRenderedViews() const
    {
        QStringList ids;
        for (const ViewImage& image : frame().images)
            ids << getViewInfo(image.view).id;
        return ids;
    }
};

} // namespace

class LectureTest : public QObject {
    Q_OBJECT

private slots:
    void showsOnlyTheSubjectAndRestoresTheWindow()
    {
        LectureDriver driver;
        driver.present("shadow-mapping", 4);
        QVERIFY(!driver.window.isVisible());
        QCOMPARE(driver.listRenderedViews(), QStringList{"depth"});
        const QSizeF image = driver.stage().findChild<ViewCanvas*>("depth canvas")->imageLayout()->rect().size();
        QVERIFY(image.width() * image.height() >= 0.6 * 960 * 540);
        QVERIFY(driver.caption().toPlainText().contains("Each texel keeps the nearest depth"));
        QVERIFY(driver.caption().font().pixelSize() >= 20);

        driver.pressOnStage({"PgDown"});
        QCOMPARE(driver.listRenderedViews(), QStringList{"range"});
        driver.pressOnStage({"W"});
        QTRY_COMPARE(driver.listRenderedViews(), (QStringList{"camera", "error"}));
        driver.pressOnStage({"R"});
        QTRY_COMPARE(driver.listRenderedViews(), QStringList{"range"});

        driver.pressOnStage({"Esc"});
        QVERIFY(driver.window.isVisible() && !driver.stage().isVisible());
        QTRY_COMPARE_WITH_TIMEOUT(driver.frame().images.size(), 5U, lectureTimeout);
    }

    void presentsTheCameraWithoutALesson()
    {
        LectureDriver driver;
        driver.window.files.openBuiltIn("cube");
        driver.present();
        QCOMPARE(driver.listRenderedViews(), QStringList{"camera"});
        QVERIFY(driver.frame().images[0].texture->size == glm::ivec2(960, 540));
        driver.pressOnStage({"Ctrl+Q"});
        QTRY_VERIFY(!driver.window.isVisible() && !driver.stage().isVisible());
    }

    void clickerVotesStepsAndBlanks()
    {
        LectureDriver driver;
        driver.present("shadow-mapping", 2);
        driver.pressOnStage({"B"});
        QVERIFY(driver.caption().toPlainText().contains("◉ A"));
        driver.pressOnStage({"Right"});
        QVERIFY(driver.caption().toPlainText().contains("✓ C"));
        for (const char* key : {"B", "."}) {
            driver.pressOnStage({key});
            QCOMPARE(driver.readPixel({300, 270}), Qt::black);
            driver.pressOnStage({"PgDown"});
            QVERIFY(driver.readPixel({300, 270}) != Qt::black && driver.player.step() == 1);
        }
        driver.pressOnStage({"Down"});
        QCOMPARE(driver.frame().steps, 0U);
        driver.pressOnStage({"."});
        QCOMPARE(driver.frame().steps, 1U);
        driver.pressOnStage({"Left"});
        QCOMPARE(driver.player.step(), 1U);
    }

    void clickerScrollsALongCaptionBeforeAdvancing()
    {
        LectureDriver driver;
        driver.presentMarkdown("## Long\n" + QByteArray("- An item\n").repeated(40) + "## Short\n");
        const QScrollBar* bar = driver.caption().verticalScrollBar();
        QVERIFY(bar->maximum() > 0);
        int unreadHeight = bar->maximum();
        for (int pressCount = 0; pressCount < 20 && driver.player.step() == 0; ++pressCount) {
            unreadHeight = bar->maximum() - bar->value();
            driver.pressOnStage({"Right"});
        }
        QVERIFY(driver.player.step() == 1 && unreadHeight < driver.caption().fontMetrics().height());
    }

    void penAndSpotlightPaintOverTheStage()
    {
        LectureDriver driver;
        driver.present("shadow-volumes", 1);
        PointerLayer& layer = driver.stage().pointerLayer();
        const QPoint point(40, 40);
        const QColor original = driver.readPixel(point);
        driver.pressOnStage({"Shift+P"});
        QCOMPARE(driver.stage().childAt(point), &layer);
        QTest::mouseClick(&layer, Qt::LeftButton, {}, point);
        QVERIFY(driver.readPixel(point) != original);
        driver.pressOnStage({"Shift+E"});
        QCOMPARE(driver.readPixel(point), original);

        driver.pressOnStage({"Shift+S"});
        for (const QPoint centre : {point, QPoint(500, 400)}) {
            QMouseEvent move(QEvent::MouseMove, centre, layer.mapToGlobal(centre), Qt::NoButton, {}, {});
            QCoreApplication::sendEvent(&layer, &move);
            QCOMPARE(driver.readPixel(point).value() < original.value() / 2, centre != point);
        }
        driver.pressOnStage({"Esc"});
        QVERIFY(driver.presentation.isPresenting() && driver.stage().childAt(point) != &layer);
    }

    void animationAdoptsControlsAndRestoresTheState()
    {
        LectureDriver driver;
        driver.presentMarkdown(R"(## Moving
```state
{"scene": "cube", "controls": ["map.size"], "animate": [{"seconds": 300, "orbit_camera": 700, "advance_time": 300}]}
```)");
        const Scene start = driver.player.stepState().state.scene;
        QTRY_VERIFY_WITH_TIMEOUT(driver.state().scene.camera != start.camera, lectureTimeout);
        auto* slider = driver.stage().findChild<QAbstractSlider*>("map.size");
        QTest::mouseClick(slider, Qt::LeftButton, {}, {1, slider->height() - 4});
        const double time = driver.state().scene.time;
        QTRY_VERIFY_WITH_TIMEOUT(driver.state().scene.time > time, lectureTimeout);
        QCOMPARE(driver.state().settings[setting::mapSize], int(setting::mapSize.minimum));
        driver.pressOnStage({"F5"});
        QVERIFY(!driver.player.isAnimating() && driver.state().scene == start);

        driver.player.setAnimating(true);
        QTRY_VERIFY_WITH_TIMEOUT(driver.state().scene.time > 0, lectureTimeout);
        driver.window.document.editWithoutUndo([](SceneState& state) { state.scene.camera.fov = 33; });
        QTRY_VERIFY_WITH_TIMEOUT(!driver.player.isAnimating(), lectureTimeout);
        QCOMPARE(driver.state().scene.camera.fov, 33.f);
    }

    void presenterViewShowsNotesAndNextStep()
    {
        LectureDriver driver;
        driver.presentMarkdown("## One\nText.\n```notes\nAsk first.\n```\n## Two\n");
        driver.pressOnStage({"Shift+W"});
        const QWidgetList windows = QApplication::topLevelWidgets();
        const auto presenter = std::ranges::find(windows, "presenter view", &QWidget::objectName);
        QVERIFY(presenter != windows.end() && QTest::qWaitForWindowActive(*presenter));
        const auto containsNotes = [](const QTextBrowser* page) { return page->toPlainText().contains("Ask first."); };
        QVERIFY(std::ranges::any_of((*presenter)->findChildren<QTextBrowser*>(), containsNotes));
        QVERIFY(!containsNotes(&driver.caption()));
        const auto* nextTitle = (*presenter)->findChild<QLabel*>("next step");
        QCOMPARE(nextTitle->text(), "Next: Two");
        QTest::keySequence(*presenter, {"PgDown"});
        QCOMPARE(nextTitle->text(), "Next: The end");
    }
};

int main(int argc, char** argv)
{
    return runWindowTest(argc, argv, [] { return new LectureTest; });
}

#include "LectureTest.moc"
