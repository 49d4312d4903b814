#include "app/Options.h"
#include "lessons/LessonLoader.h"
#include "renderer/io/Files.h"
#include "renderer/techniques/shadow_map/ShadowMapSettings.h"
#include "tests/window/WindowDriver.h"
#include "widgets/core/Actions.h"
#include "widgets/course/CourseOverview.h"
#include "widgets/docks/NotificationBar.h"

#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QScrollBar>
#include <QSettings>
#include <QTemporaryDir>
#include <QTextBrowser>
#include <QWindow>

using namespace shadowlab;
using namespace shadowlab::test;

namespace {

constexpr int timeout = 60'000;

struct CourseDriver : WindowDriver {
    LessonPlayer& player = window.course.player;

    QTextBrowser& page() const { return *window.workspace.dock("lesson")->findChild<QTextBrowser*>(); }
    QString text() const { return page().toPlainText(); }

    void goTo(const QString& id, const QString& title)
    {
        const std::vector<Step>& steps = findLesson(id).steps;
        player.start(findLesson(id), std::ranges::find(steps, title, &Step::title) - steps.begin());
        window.waitUntilIdle();
    }
};

QByteArray makeLessonFile(const QByteArray& steps)
{
    return "---\nformat: 1\n---\n# Mine\n" + steps;
}

} // namespace

class CourseTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_directory;
    QString m_editorPath;

    QString write(const QString& name, const QByteArray& bytes)
    {
        writeFile(m_directory.filePath(name), bytes);
        return m_directory.filePath(name);
    }

public slots:
    void recordEditorPath(const QUrl& file) { m_editorPath = file.toLocalFile(); }

private slots:
    void revealsPredictionAfterAnswer()
    {
        CourseDriver driver;
        driver.goTo("acne-and-bias", "More texels?");
        const int before = driver.state().settings[setting::mapSize];
        driver.press({"A"});
        QVERIFY(driver.text().contains("◉ A") && !driver.text().contains("still cut the floor"));
        emit driver.page().anchorClicked(QUrl("answer:2"));
        QVERIFY(driver.text().contains("◉ C"));
        QCOMPARE(driver.state().settings[setting::mapSize], before);

        driver.press({"PgDown"});
        QCOMPARE(driver.state().settings[setting::mapSize], 8 * before);
        QVERIFY(driver.text().contains("✓ B") && driver.text().contains("(yours) The nearer half"));
        driver.press({"PgUp"});
        QCOMPARE(driver.state().settings[setting::mapSize], before);
        QCOMPARE(driver.player.current().title, "More texels?");
    }

    void evaluatesAndResetsTask()
    {
        CourseDriver driver;
        driver.goTo("shadow-mapping", "How many are enough?");
        const SceneState opening = driver.state();
        QTRY_VERIFY_WITH_TIMEOUT(driver.text().contains("✗ Wrong"), timeout);
        driver.press({"5"});
        QTRY_VERIFY_WITH_TIMEOUT(driver.text().contains("Only these count: Map size"), timeout);
        QVERIFY(driver.text().contains("✗ Wrong"));
        driver.press({"R"});
        QVERIFY(driver.state() == opening);
        changeSetting(driver.window.document, setting::mapSize, 550);
        QTRY_VERIFY_WITH_TIMEOUT(driver.text().contains("✓ Done"), timeout);
        QVERIFY(driver.player.nextAction() == LessonPlayer::Action::Advance);
    }

    void resetRestoresTheStepsViews()
    {
        CourseDriver driver;
        driver.goTo("cascades", "On a budget");
        for (const char* key : {"N", "O", "D", "Q", "R"})
            driver.press({key});
        QCOMPARE(driver.frame().images.size(), 2U);
        QVERIFY(driver.frame().findViewImage(View::Error) && driver.frame().variants.empty());
        QVERIFY(driver.window.workspace.dock("inspector")->isHidden());

        driver.press({"N"});
        driver.goTo("cascades", "On a budget");
        QVERIFY(driver.frame().findViewImage(View::Error));
    }

    void quotedErrorsMatchTheLegendAtAnyWindowSize()
    {
        CourseDriver driver;
        const auto formatLegendError = [&] {
            driver.window.waitUntilComplete();
            const double percent = 100 * driver.frame().findViewImage(View::Error)->error->errorFraction();
            return findQuantity("wrong").describe(std::round(10 * percent) / 10).replace(QChar::Nbsp, ' ');
        };
        driver.drop(write("error.md", makeLessonFile(R"(## Error
It is {{wrong}}.
```state
{"settings": {"map.size": 64}, "views": ["camera", "error"]}
```
)")));
        QString expected = "It is " + formatLegendError();
        QVERIFY2(driver.text().contains(expected), qPrintable(driver.text() + expected));

        driver.goTo("cascades", "On a budget");
        for (const QSize size : {QSize(1280, 720), QSize(800, 900)}) {
            driver.window.resize(size);
            QTRY_COMPARE(driver.window.windowHandle()->size(), size);
            driver.press({"R"});
            expected = "✗ Wrong: " + formatLegendError();
            QVERIFY2(driver.text().contains(expected), qPrintable(driver.text() + expected));
            changeSetting(driver.window.document, findSetting("map.split"), 1.0);
            expected = "✓ Wrong: " + formatLegendError();
            QVERIFY2(driver.text().contains(expected), qPrintable(driver.text() + expected));
        }
        driver.drag(View::Camera, {100, 100}, {140, 100});
        driver.window.waitUntilComplete();
        QVERIFY(driver.text().contains("ignoring your other changes"));
    }

    void nextShowsHintsThenSolution()
    {
        CourseDriver driver;
        driver.goTo("acne-and-bias", "Find the balance");
        for (const int hints : {1, 2}) {
            driver.press({"PgDown"});
            QCOMPARE(driver.text().count("Hint."), hints);
        }
        driver.press({"PgDown"});
        QTRY_VERIFY_WITH_TIMEOUT(driver.text().contains("Solution.") && driver.text().contains("✓ Done"), timeout);
        driver.press({"PgDown"});
        QCOMPARE(driver.player.lesson().id, "resolution");
    }

    void updatesQuantitiesAndCallouts()
    {
        CourseDriver driver;
        driver.goTo("shadow-mapping", "One pixel");
        QVERIFY(driver.text().contains("So it is in shadow"));
        driver.click(View::Camera, driver.projectToView(View::Camera, {-30, 0, 40}));
        QTRY_VERIFY_WITH_TIMEOUT(driver.text().contains("So it is lit"), timeout);

        driver.goTo("planar-shadows", "Where the ray meets the plane");
        QVERIFY(driver.canvas(View::Camera).findChild<QWidget*>("callouts")->isVisible());
        driver.press({"PgDown"});
        QVERIFY(!driver.window.findChild<QWidget*>("callouts"));
    }

    void cameraChangeStopsTransition()
    {
        CourseDriver driver;
        driver.goTo("inside-the-shadow", "Walk in");
        const Camera start = driver.state().scene.camera, end = driver.player.stepStates().outcome.state.scene.camera;
        driver.player.next();
        QVERIFY(glm::distance(driver.state().scene.camera.position, start.position) < 1e-3f);
        QTRY_VERIFY_WITH_TIMEOUT(driver.state().scene.camera == end, timeout);

        driver.player.previous();
        driver.window.document.editWithoutUndo([](SceneState& state) { state.scene.camera.fov = 33; });
        QTRY_VERIFY_WITH_TIMEOUT(!driver.player.isCameraMoving(), timeout);
        QCOMPARE(driver.state().scene.camera.fov, 33.f);
    }

    void usesUserSceneWithoutLosingEdits()
    {
        CourseDriver driver;
        driver.goTo("your-own-model", "Load it");
        driver.drop(write("own.obj", tetrahedron(3)));
        QVERIFY(driver.text().contains("paused"));
        QVERIFY(driver.window.session.views.makeOptions(driver.window.session.document).quality == Quality::Normal);
        driver.press({"U"});
        const std::vector<Object> mine = driver.state().scene.objects;
        driver.goTo("your-own-model", "Where planar shadows fail");
        driver.press({"2"});
        driver.press({"R"});
        QVERIFY(driver.state().technique == "planar" && driver.state().scene.objects == mine);
        QVERIFY(driver.window.session.views.makeOptions(driver.window.session.document).quality == Quality::Exact);

        WindowDriver::answerNextQuestion(QMessageBox::Cancel);
        driver.goTo("why-shadows", "Scene one");
        QCOMPARE(driver.player.lesson().id, "your-own-model");
        QVERIFY(driver.state().scene.objects == mine && driver.window.document.hasUnsavedWork());
    }

    void reloadsLessonFileAndIgnoresInvalidVersion()
    {
        CourseDriver driver;
        driver.drop(write("mine.md", makeLessonFile("## One\n## Two\nd <z and e> f\n")));
        QTRY_COMPARE_WITH_TIMEOUT(driver.player.lesson().title, "Mine", timeout);
        driver.press({"PgDown"});
        QVERIFY(driver.text().contains("d <z and e> f"));

        changeSetting(driver.window.document, setting::mapSize, 99);
        driver.press({"Ctrl+L"});
        const QByteArray copied = QApplication::clipboard()->text().toUtf8();
        write("mine.md", makeLessonFile("## Nought\n## One\n## Two\nEdited\n" + copied));
        QTRY_VERIFY_WITH_TIMEOUT(driver.text().contains("Edited"), timeout);
        QCOMPARE(driver.state().settings[setting::mapSize], 1024);

        write("mine.md", makeLessonFile("## One\n[[nothing]]\n"));
        QTRY_VERIFY_WITH_TIMEOUT(driver.window.notificationBar->text().contains("mine.md: line 6"), timeout);
        driver.press({"PgDown"});
        QCOMPARE(driver.state().settings[setting::mapSize], 99);
    }

    void playlistAdvancesFromLessonToScene()
    {
        CourseDriver driver;
        write("short.md", makeLessonFile("## Only\n"));
        driver.drop(write("lecture.md", makeLessonFile("- short.md\n- room\n- choosing\n")));
        QTRY_COMPARE_WITH_TIMEOUT(driver.player.current().title, "Only", timeout);
        driver.press({"PgDown"});
        QCOMPARE(driver.state().technique, "planar");
        driver.press({"PgDown"});
        QCOMPARE(driver.player.lesson().id, "choosing");
    }

    void progressBarAndOverviewNavigate()
    {
        CourseDriver driver;
        auto* bar = driver.window.findChild<QWidget*>("progress");
        QTest::mouseClick(bar, Qt::LeftButton, {}, {bar->width() * 35 / 100, 1});
        QCOMPARE(driver.player.step(), 3U);

        driver.triggerMenuItem("Course overview");
        auto* overview = driver.window.findChild<CourseOverview*>();
        QTRY_VERIFY_WITH_TIMEOUT(overview->thumbnailCount() >= 2, timeout);
        auto* list = overview->findChild<QListWidget*>();
        const auto getThumbnail = [&](int row) { return list->item(row)->icon().pixmap(list->iconSize()).toImage(); };
        QVERIFY(getThumbnail(0) != getThumbnail(1));
        QVERIFY(list->item(3)->text().contains("At step 4 of 10"));
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(list->item(1)).center());
        QCOMPARE(driver.player.lesson().id, "why-shadows");
        QVERIFY(overview->isHidden());
    }

    void chainsRepeatedLessonOptions()
    {
        CourseDriver driver;
        driver.window.course.start(Options(
            {}, {}, {"lesson", "step"}, {"--lesson", "shadow-mapping", "--lesson", "shadow-volumes", "--step", "10"}));
        driver.press({"Ctrl+PgDown"});
        QCOMPARE(driver.player.lesson().id, "shadow-volumes");
    }

    void stepHidesLightsAndHighlightsAdvancedSetting()
    {
        CourseDriver driver;
        const auto showsSun = [&] {
            const QImage shown = driver.canvas(View::Camera).parentWidget()->grab().toImage();
            for (int y = 0; y < shown.height(); ++y)
                for (int x = 0; x < shown.width(); ++x)
                    if (shown.pixelColor(x, y) == QColor(255, 214, 64))
                        return true;
            return false;
        };
        driver.goTo("why-shadows", "Where is the light?");
        QVERIFY(!showsSun());
        driver.press({"PgDown"});
        QVERIFY(showsSun());

        driver.drop(write("bits.md", makeLessonFile("## Bits\n```state\n{\"controls\": [\"map.bits\"]}\n```\n")));
        const auto* tint = driver.window.findChild<QWidget*>("tint");
        QVERIFY(tint && tint->isVisible());
        QCOMPARE(qobject_cast<QLabel*>(tint->parent())->buddy()->objectName(), "map.bits");
    }

    void openingModelRestoresStandardViews()
    {
        CourseDriver driver;
        driver.goTo("shadow-mapping", "One pixel");
        QCOMPARE(driver.frame().images.size(), 2U);
        driver.drop(write("own.obj", tetrahedron(3)));
        QCOMPARE(driver.frame().images.size(), 5U);
        auto* steps = driver.window.workspace.dock("lesson")->findChild<QMenu*>();
        emit steps->aboutToShow();
        steps->actions()[2]->trigger();
        QCOMPARE(driver.player.step(), 2U);
    }

    void createsAndExportsLesson()
    {
        CourseDriver driver;
        QDesktopServices::setUrlHandler("file", this, "recordEditorPath");
        WindowDriver::answerNextFileDialog(m_directory.filePath("new.md"));
        driver.triggerMenuItem("New lesson");
        QDesktopServices::unsetUrlHandler("file");
        QCOMPARE(m_editorPath, m_directory.filePath("new.md"));
        QCOMPARE(driver.player.lesson().path, m_editorPath);

        for (const QString filter : {"Web page (", "Web page with the answers"}) {
            const QString path = m_directory.filePath(QString("handout%1.html").arg(filter.size()));
            WindowDriver::answerNextFileDialog(path, filter);
            driver.triggerMenuItem("Export a handout");
            const QString page = readText(path);
            QVERIFY(page.contains("Sharpen it") && page.count("<img") >= 6);
            QCOMPARE(page.contains("512 a side are enough"), filter.contains("answers"));
        }
    }

    void savesProgressOnlyWithPreferencesEnabled()
    {
        const Lesson& lesson = findLesson("light-space");
        CourseDriver().goTo(lesson.id, "The divide");
        QVERIFY(!QSettings().contains("progress"));

        // As format 1 wrote it, with a key that a later version might add.
        QSettings().setValue("progress", R"({"format":1,"last":"light-space","lessons":{"light-space":
            {"at":"The divide","seen":["The divide"],"solved":["Off the map"],"stars":3}}})");
        CourseDriver driver;
        ProgressStore& progress = driver.window.course.progress;
        driver.window.course.enablePreferences();
        QVERIFY(progress.findLastLesson() == &lesson && !progress.hasFinished(lesson));
        QCOMPARE(lesson.steps[progress.findLastStep(lesson)].title, "The divide");
        for (std::size_t step = 0; step < lesson.steps.size(); ++step)
            driver.player.start(lesson, step);
        QVERIFY(progress.hasFinished(lesson));
        const QString saved = QSettings().value("progress").toString();
        QVERIFY(saved.contains(R"("at":"Off the map")") && saved.contains(R"("stars":3)"));
    }

    void preservesNewerProgressFormat()
    {
        const QString newer = R"({"format":2,"course":[]})";
        QSettings().setValue("progress", newer);
        CourseDriver driver;
        driver.window.course.enablePreferences();
        driver.press({"PgDown"});
        QCOMPARE(QSettings().value("progress").toString(), newer);
    }
};

int main(int argc, char** argv)
{
    return runWindowTest(argc, argv, [] { return new CourseTest; });
}

#include "CourseTest.moc"
