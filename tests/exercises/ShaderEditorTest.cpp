#include "lessons/exercises/ExerciseReader.h"
#include "renderer/io/BuiltInScenes.h"
#include "renderer/io/Files.h"
#include "renderer/techniques/shadow_volume/VolumeSettings.h"
#include "tests/exercises/SampleAnswers.h"
#include "tests/window/WindowDriver.h"
#include "widgets/mistakes/Thumbnailer.h"
#include "widgets/shader_editor/LineDiff.h"

#include <QComboBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QStandardPaths>
#include <QTabWidget>
#include <QTextBlock>
#include <QTextBrowser>

using namespace shadowlab;
using namespace shadowlab::test;

namespace {

struct EditorDriver : WindowDriver {
    ShaderEditSession& editSession() { return window.shaderEditor.editSession; }

    template <class Widget>
    Widget& findWidget(const QString& name = {})
    {
        return *window.workspace.dock("workbench")->findChild<Widget*>(name);
    }
    QPlainTextEdit& editor() { return findWidget<QPlainTextEdit>("editor"); }

    void waitUntilIdle()
    {
        QCoreApplication::processEvents();
        if (!QTest::qWaitFor([&] { return !editSession().isValidating() && !editSession().job().isRunning(); },
                             120'000))
            qFatal("The workbench never finished.");
        window.waitUntilIdle();
    }

    void typeCode(const QString& code)
    {
        editor().selectAll();
        editor().insertPlainText(code);
        waitUntilIdle();
    }

    void openOnTeapot()
    {
        window.document.replace(builtInScene("teapot"), {});
        press({"Ctrl+W"});
        waitUntilIdle();
    }

    QImage camera() { return grabStillImage(View::Camera); }
};

QString makeDarkMapShader()
{
    return "#include \"phong.glsl\"\nvoid main() { shade(readSurface(), 0.0); }\n";
}

} // namespace

class ShaderEditorTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QDir(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation)).removeRecursively(); }

    void keepsLastValidEditAfterAnError()
    {
        EditorDriver driver;
        driver.openOnTeapot();
        QCOMPARE(driver.editor().toPlainText(), readShaderFile("map.frag"));
        const QImage builtIn = driver.camera();
        driver.typeCode(makeDarkMapShader());
        QVERIFY(driver.camera() != builtIn);

        // Each of these keys is one of the window's too.
        driver.editor().moveCursor(QTextCursor::End);
        const SceneState before = driver.state();
        for (const char key : QByteArray("s 1.4/fqh+z"))
            QTest::keyClick(driver.window.windowHandle(), key);
        QTest::keyClick(driver.window.windowHandle(), Qt::Key_PageDown);
        driver.waitUntilIdle();
        QVERIFY(driver.editor().toPlainText().endsWith("s 1.4/fqh+z"));
        QVERIFY(driver.state() == before);
        QCOMPARE(driver.editor().extraSelections().value(0).cursor.blockNumber() + 1, 3);
        QVERIFY(driver.findWidget<QLabel>("status").text().contains("last version that worked"));

        driver.findWidget<QPushButton>("Revert").click();
        driver.waitUntilIdle();
        QVERIFY(driver.state().shaders.empty());
        driver.editor().undo();
        QVERIFY(driver.editSession().text("map.frag").endsWith("s 1.4/fqh+z"));
    }

    void migratesDraftsOfRenamedShaders()
    {
        const QDir drafts(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/workbench");
        QVERIFY(drafts.mkpath("."));
        const QByteArray filter = "#include \"map_read.glsl\"\nfloat litShare(MapPoint point) { return 0.0; }\n";
        const QByteArray cutout = "in vec2 texCoord;\nuniform sampler2D materialTexture;\nvoid cutHoles() {}\n";
        writeFile(drafts.filePath("filter_hardware.glsl"), filter);
        writeFile(drafts.filePath("cutout.glsl"), cutout);

        EditorDriver driver;
        driver.openOnTeapot();
        const ShaderOverrides& shaders = driver.state().shaders;
        QVERIFY(shaders.at("alpha_test.glsl").contains("void applyAlphaTest() {}"));
        QVERIFY(shaders.at("filter_hardware.glsl").endsWith("computeVisibility(MapPoint point) { return 0.0; }\n"));
        QCOMPARE(readText(drafts.filePath("format-1/cutout.glsl")), cutout);
        QCOMPARE(readText(drafts.filePath("format-1/filter_hardware.glsl")), filter);
    }

    void appliesEditsToViewPasses()
    {
        EditorDriver driver;
        driver.openOnTeapot();
        const auto findMaxDepth = [&] {
            float maximum = 0;
            for (const float value : driver.frame().findViewImage(View::Range)->values.cells)
                maximum = std::fmax(maximum, value);
            return maximum;
        };
        QVERIFY(findMaxDepth() > 0.5f);
        driver.editSession().edit("depth_encoding.glsl",
                                  readShaderFile("depth_encoding.glsl").replace("clamp(depth, 0.0, 1.0)", "0.25"));
        driver.waitUntilIdle();
        QCOMPARE(findMaxDepth(), 0.25f);
    }

    void defersUnvalidatedEdits()
    {
        EditorDriver driver;
        driver.openOnTeapot();
        driver.editSession().edit("modulate.frag", "void main() { broken }");
        driver.typeCode(makeDarkMapShader());
        QCOMPARE(driver.state().shaders, ShaderOverrides({{"map.frag", makeDarkMapShader()}}));
        QVERIFY(driver.findWidget<QLabel>("status").text().contains("not validated yet: modulate.frag"));

        Settings simple;
        simple.set(setting::volumeModulative, true);
        driver.window.session.views.setComparedVariants({{"volume", simple}});
        driver.waitUntilIdle();
        QCOMPARE(driver.editSession().diagnostics().at(0).file, "modulate.frag");
        QCOMPARE(driver.frame().variants.size(), 2U);
    }

    void withdrawsCodeThatFailsInTheWindow()
    {
        EditorDriver driver;
        driver.openOnTeapot();
        driver.typeCode(makeDarkMapShader() + "#ifdef ALPHA_TEST\nbroken\n#endif\n");
        QVERIFY(driver.editSession().diagnostics().empty());
        driver.window.document.edit("Add an alpha-tested object", EditKind::Experiment, [](SceneState& state) {
            state.scene.objects = builtInScene("fence").scene.objects;
        });
        driver.waitUntilIdle();
        QCOMPARE(driver.editSession().diagnostics().at(0).file, "map.frag");
        QVERIFY(driver.state().shaders.empty() && driver.frame().state == driver.state());
    }

    void persistsEditsAndAppliesThemOnlyWhileOpen()
    {
        {
            EditorDriver driver;
            driver.openOnTeapot();
            driver.typeCode(makeDarkMapShader());
            // It is on disk already, with no closing to put it there.
            QCOMPARE(readText(driver.editSession().ensureDraftPath("map.frag")), makeDarkMapShader());
            driver.window.document.replace(builtInScene("spot"), {});
            driver.window.course.player.next();
            driver.waitUntilIdle();
            QCOMPARE(driver.state().shaders.size(), 1U);
            driver.window.enablePreferences();
            driver.window.workspace.reveal("workbench");
            driver.window.close();
        }
        EditorDriver driver;
        driver.window.enablePreferences();
        driver.waitUntilIdle();
        QVERIFY(driver.window.workspace.dock("workbench")->isHidden() && driver.state().shaders.empty());
        driver.openOnTeapot();
        QCOMPARE(driver.state().shaders.at("map.frag"), makeDarkMapShader());

        // As an outside editor saves: by renaming a new file over the old one.
        const QString outside = makeDarkMapShader().replace("0.0", "0.5");
        writeFile(driver.editSession().ensureDraftPath("map.frag"), QString(outside).replace("\n", "\r\n").toUtf8());
        QTRY_COMPARE_WITH_TIMEOUT(driver.editor().toPlainText(), outside, 60'000);
        driver.waitUntilIdle();
        QCOMPARE(driver.state().shaders.at("map.frag"), outside);
        driver.press({"Ctrl+W"});
        QVERIFY(driver.state().shaders.empty());
    }

    void gradesAnExerciseAndHidesTheReference()
    {
        EditorDriver driver;
        driver.window.shaderEditor.start(openExercise("depth-comparison"));
        driver.waitUntilIdle();
        driver.findWidget<QPushButton>("Hint").click();
        QVERIFY(driver.findWidget<QTextBrowser>("task").toPlainText().contains("Hint 1."));

        const SampleAnswers samples = getSampleAnswers("depth-comparison");
        for (const auto& [answer, verdict] :
             {std::pair(samples.wrong[0].code, "reversed"), {samples.right[0], "Right in all"}}) {
            driver.typeCode(answer);
            driver.press({"Ctrl+Return"});
            driver.waitUntilIdle();
            QVERIFY(driver.findWidget<QTextBrowser>("result").toPlainText().contains(verdict));
        }

        driver.window.workspace.reveal("inspector");
        QWidget& inspector = *driver.window.workspace.dock("inspector");
        inspector.findChild<QTabWidget*>()->setCurrentIndex(1);
        auto& files = *inspector.findChild<QComboBox*>();
        files.setCurrentText("phong.glsl");
        emit files.activated(files.currentIndex());
        QVERIFY(
            inspector.findChild<QTabWidget*>()->currentWidget()->findChild<QPlainTextEdit*>()->toPlainText().contains(
                "hidden"));

        driver.window.document.replace(builtInScene("cube"), {});
        driver.waitUntilIdle();
        QVERIFY(!driver.window.document.hidesReference() && driver.state() == builtInScene("cube"));
        driver.window.shaderEditor.start(openExercise("depth-comparison"));
        QCOMPARE(driver.editor().toPlainText(), samples.right[0]);
    }

    void referenceImagesIgnoreTheUsersCode()
    {
        EditorDriver driver;
        const auto renderThumbnail = [&] {
            Thumbnailer thumbnailer(driver.window.renderThread);
            QImage thumbnail;
            thumbnailer.prependRequest({builtInScene("cube"), [&](const QImage& image) { thumbnail = image; }});
            return QTest::qWaitFor([&] { return !thumbnail.isNull(); }, 60'000) ? thumbnail : QImage();
        };
        const auto renderGroundTruth = [&] {
            driver.window.session.views.setShowsGroundTruth(true);
            driver.waitUntilIdle();
            const QImage image = driver.camera();
            driver.window.session.views.setShowsGroundTruth(false);
            return image;
        };
        driver.openOnTeapot();
        const QImage thumbnail = renderThumbnail(), groundTruth = renderGroundTruth();
        QVERIFY(!thumbnail.isNull());

        driver.editSession().edit("light.glsl", readShaderFile("light.glsl").replace("return true", "return false"));
        driver.waitUntilIdle();
        QCOMPARE(driver.state().shaders.size(), 1U);
        QCOMPARE(renderThumbnail(), thumbnail);
        QCOMPARE(renderGroundTruth(), groundTruth);
        driver.window.document.editWithoutUndo([](SceneState& state) { state.hiddenMistake = "no-divide"; });
        QVERIFY(driver.state().shaders.empty());

        driver.window.shaderEditor.start(openExercise("depth-comparison"));
        driver.typeCode(getSampleAnswers("depth-comparison").wrong[0].code);
        QCOMPARE(renderThumbnail(), thumbnail);
        driver.window.session.views.setComparedVariants({{"map"}});
        QTRY_VERIFY_WITH_TIMEOUT(driver.frame().variants.size() == 2 && driver.frame().variants[1].error, 60'000);
        QVERIFY(driver.frame().variants[0].error->errorFraction() > 1 &&
                driver.frame().variants[1].error->errorFraction() < 0.1);
    }

    void diffsLines()
    {
        QCOMPARE(diffLines("a\nb\nc\nd", "a\nx\nc\nd\ne"), QStringList({"  a", "- b", "+ x", "  c", "  d", "+ e"}));
    }
};

int main(int argc, char** argv)
{
    return runWindowTest(argc, argv, [] { return new ShaderEditorTest; });
}

#include "ShaderEditorTest.moc"
