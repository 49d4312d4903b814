// The window with a full disk, corrupt preferences, crashes and a second instance.

#include "lessons/LessonLoader.h"
#include "renderer/io/Files.h"
#include "renderer/techniques/shadow_map/ShadowMapSettings.h"
#include "tests/robustness/IoFaultInjection.h"
#include "tests/window/WindowDriver.h"
#include "widgets/core/Actions.h"
#include "widgets/docks/NotificationBar.h"
#include "widgets/files/Preferences.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QMessageBox>
#include <QSettings>
#include <QStandardPaths>
#include <QTemporaryDir>

using namespace shadowlab;
using namespace shadowlab::test;

namespace {

/// An application instance with preferences enabled. It is not shown, so it renders no views.
struct Instance : MainWindow {
    Instance() { enablePreferences(); }

    void addCube() { addObject(session, Object::ofShape("cube", 1).source); }
    void goTo(const QString& lesson, std::size_t step) { course.player.start(findLesson(lesson), step); }
    std::size_t findLastStep(const QString& lesson) const { return course.progress.findLastStep(findLesson(lesson)); }
};

QDir dataDirectory()
{
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)};
}

QJsonObject readJson(const QString& path)
{
    return QJsonDocument::fromJson(readBytes(path)).object();
}

/// Adds a cube to the scene at `path`, and leaves the recovery copy as a crash would.
void crashWhileEditing(const QString& path)
{
    const QDir directory(dataDirectory().filePath("recovery"));
    Instance instance;
    instance.files.open(path);
    instance.waitUntilIdle();
    instance.addCube();
    QTRY_COMPARE_WITH_TIMEOUT(directory.entryList({"*.json"}).size(), 1, 30'000);
    QFile::copy(directory.entryInfoList({"*.json"}).first().filePath(), directory.filePath("crashed.json"));
}

} // namespace

class DataLossTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_directory;
    const QString m_scene = m_directory.filePath("scene.json");

private slots:
    void init()
    {
        QSettings().clear();
        dataDirectory().removeRecursively();
    }

    void saveOnFullDiskPreservesFileAndEdits()
    {
        Instance instance;
        QVERIFY(instance.files.saveTo(m_scene));
        const QByteArray before = readBytes(m_scene);
        instance.addCube();
        for (const rlim_t freeBytes : {0, 100}) {
            const FullDisk disk(freeBytes);
            WindowDriver::answerNextQuestion(QMessageBox::Save);
            QVERIFY(!instance.files.confirmDiscard());
        }
        QVERIFY(instance.notificationBar->text().contains("cannot be written") && instance.document.hasUnsavedWork());
        QCOMPARE(readBytes(m_scene), before);
        QCOMPARE(QDir(m_directory.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"scene.json"});
        QVERIFY(instance.files.save() && readBytes(m_scene).contains("cube"));
    }

    void progressSurvivesFullDisk()
    {
        {
            Instance instance;
            instance.goTo("light-space", 1);
            instance.close();
        }
        const QByteArray before = readBytes(QSettings().fileName());
        Instance instance;
        {
            // Enough space for the lock file, but not for the preferences.
            const FullDisk disk(before.size() / 2);
            instance.goTo("shadow-mapping", 2);
            instance.close();
        }
        QCOMPARE(readBytes(QSettings().fileName()), before);
        QVERIFY2(instance.notificationBar->text().contains("not being saved"),
                 qPrintable(instance.notificationBar->text()));
        instance.goTo("light-space", 3);
        QCOMPARE(Instance().findLastStep("shadow-mapping"), 2U);
    }

    void unsavedDraftBlocksClose()
    {
        Instance instance;
        ShaderEditSession& editSession = instance.shaderEditor.editSession;
        editSession.edit("lit.frag", "// First.\n");
        {
            const FullDisk disk(0);
            editSession.edit("lit.frag", "// Second.\n");
            WindowDriver::answerNextQuestion(QMessageBox::Cancel);
            QVERIFY(!instance.close());
        }
        QCOMPARE(readBytes(editSession.ensureDraftPath("lit.frag")), "// First.\n");
        QVERIFY(instance.close());
        QCOMPARE(Instance().shaderEditor.editSession.text("lit.frag"), "// Second.\n");
    }

    void instancesMergeProgress()
    {
        Instance first, second;
        first.goTo("light-space", 1);
        second.goTo("shadow-mapping", 2);
        first.goTo("light-space", 3);
        const Instance third;
        QCOMPARE(third.findLastStep("light-space"), 3U);
        QCOMPARE(third.findLastStep("shadow-mapping"), 2U);
    }

    void instancesShareDrafts()
    {
        Instance first, second;
        first.shaderEditor.editSession.edit("lit.frag", "// First.\n");
        QTRY_COMPARE_WITH_TIMEOUT(second.shaderEditor.editSession.text("lit.frag"), "// First.\n", 30'000);
    }

    void confirmsOverwritingExternalChange()
    {
        Instance first, second;
        QVERIFY(first.files.saveTo(m_scene));
        second.files.open(m_scene);
        second.waitUntilIdle();
        second.addCube();
        QVERIFY(second.files.save());

        changeSetting(first.document, setting::mapSize, 77);
        WindowDriver::answerNextQuestion(QMessageBox::Cancel);
        QVERIFY(!first.files.save() && readBytes(m_scene).contains("cube"));
        WindowDriver::answerNextQuestion(QMessageBox::No);
        QVERIFY(first.files.save() && readBytes(m_scene).contains("77"));
    }

    void offersRecoveryCopyOnOpen()
    {
        writeFile(m_scene, R"({"format": 1, "title": "Mine", "objects": [{"shape": "torus"}]})");
        crashWhileEditing(m_scene);
        Instance instance;
        for (const auto answer : {QMessageBox::Cancel, QMessageBox::Open}) {
            WindowDriver::answerNextQuestion(answer);
            instance.files.open(m_scene);
            instance.waitUntilIdle();
            QCOMPARE(instance.document.state().scene.objects.size(), answer == QMessageBox::Open ? 2U : 1U);
        }
        QVERIFY(instance.files.save());
        QCOMPARE(readJson(m_scene)["objects"].toArray().size(), 2);
        QCOMPARE(readJson(m_scene)["title"].toString(), "Mine");
        QVERIFY(!readJson(m_scene).contains("recovery") && !dataDirectory().exists("recovery/crashed.json"));
    }

    void staleRecoveryCopyConfirmsOverwrite_data()
    {
        QTest::addColumn<bool>("isLegacy");
        QTest::newRow("with a hash") << false;
        QTest::newRow("version 0.2") << true;
    }
    void staleRecoveryCopyConfirmsOverwrite()
    {
        QFETCH(bool, isLegacy);
        writeFile(m_scene, R"({"format": 1, "title": "Mine", "objects": [{"shape": "torus"}]})");
        crashWhileEditing(m_scene);
        if (isLegacy)
            writeFile(
                dataDirectory().filePath("recovery/crashed.json"),
                QByteArray(R"({"format": 1, "objects": [{"shape": "torus"}, {"shape": "cube"}], "title": "PATH"})")
                    .replace("PATH", m_scene.toUtf8()));
        const QByteArray newer = R"({"format": 1, "title": "Mine", "objects": [{"shape": "sphere"}]})";
        writeFile(m_scene, newer);

        Instance instance;
        QVERIFY(instance.autosave.recover(instance.files.job()));
        instance.waitUntilIdle();
        QVERIFY2(instance.notificationBar->text().contains("been saved since"),
                 qPrintable(instance.notificationBar->text()));
        WindowDriver::answerNextQuestion(QMessageBox::Cancel);
        QVERIFY(!instance.files.save());
        QCOMPARE(readBytes(m_scene), newer);
        WindowDriver::answerNextQuestion(QMessageBox::No);
        QVERIFY(instance.files.save());
        QCOMPARE(readJson(m_scene)["objects"].toArray().size(), 2);
        QCOMPARE(readJson(m_scene)["title"].toString(), "Mine");
    }

    void lessonSettingsAreNotSavedIntoTheUsersScene()
    {
        writeFile(m_scene, R"({"format": 1, "title": "Mine", "objects": [{"shape": "torus"}], "technique": "volume",
            "settings": {"volume.method": "zfail"}, "pass": 2, "overview": {"position": [9, 8, 7]}})");
        Instance instance;
        instance.files.open(m_scene);
        instance.waitUntilIdle();
        instance.addCube();
        QVERIFY(instance.files.save());
        QJsonObject expected = readJson(m_scene);
        QVERIFY(expected["pass"] == 2 && expected["title"] == "Mine" && expected.contains("overview"));

        // The second lesson has a scene of its own, so the first is entered both ways.
        for (const char* lesson : {"shadow-mapping", "why-shadows", "shadow-mapping"}) {
            instance.goTo(lesson, 0);
            if (!instance.document.source().isUserFile())
                continue;
            instance.goTo(lesson, 1);
            QCOMPARE(instance.document.state().technique, "map");
            QVERIFY(instance.files.save());
            QCOMPARE(readJson(m_scene), expected);
        }
        QVERIFY(instance.document.source().isUserFile());

        changeSetting(instance.document, setting::mapSize, 77);
        expected["settings"] = QJsonObject{{"volume.method", "zfail"}, {"map.size", 77}};
        for (const std::size_t step : {0, 1}) {
            QVERIFY(instance.files.save());
            QCOMPARE(readJson(m_scene), expected);
            instance.goTo("shadow-mapping", step);
        }
    }

    void renderTaskErrorIsShownAndKeepsScene()
    {
        Instance instance;
        instance.addCube();
        const SceneState before = instance.document.state();
        instance.renderThread.post([](Renderer&) { throw InputError{.cause = "The GPU is out of memory."}; });
        QTRY_COMPARE_WITH_TIMEOUT(instance.notificationBar->text(), "The GPU is out of memory.", 30'000);
        QVERIFY(instance.document.state() == before && instance.document.hasUnsavedWork());
    }

    void corruptRecoveryCopyIsRenamedAndSkipped()
    {
        dataDirectory().mkpath("recovery");
        const QByteArray damaged = R"({"format": 1, "objects": [)";
        writeFile(dataDirectory().filePath("recovery/a.json"), damaged);
        writeFile(dataDirectory().filePath("recovery/b.json"), R"({"format": 1, "objects": [{"shape": "torus"}]})");
        int recovered = 0;
        for (int start = 0; start < 3; ++start) {
            Instance instance;
            QCOMPARE(instance.autosave.recover(instance.files.job()), start < 2);
            instance.waitUntilIdle();
            recovered += instance.document.hasUnsavedWork();
        }
        QCOMPARE(recovered, 1);
        QCOMPARE(readBytes(dataDirectory().filePath("recovery/a.unreadable.json")), damaged);
    }

    void backsUpCorruptProgress()
    {
        const QString damaged = R"({"format":1,"last":"light-space","lessons":{)";
        savePreference("progress", damaged);
        Instance().goTo("light-space", 1);
        QCOMPARE(Instance().findLastStep("light-space"), 1U);
        QCOMPARE(QSettings().value("damagedProgress").toString(), damaged);
    }

    void corruptLayoutFallsBackToStandard()
    {
        const auto showsOverview = [] { return !Instance().workspace.dock("overview")->isHidden(); };
        {
            Instance instance;
            instance.workspace.reveal("overview");
            instance.close();
        }
        QVERIFY(showsOverview());
        const QByteArray layout = QSettings().value("layout").toByteArray();
        for (const QByteArray& damaged :
             {layout.left(layout.size() / 2), QByteArray(layout).replace(13, 4, "\x7f...")}) {
            savePreference("layout", damaged);
            QVERIFY(!showsOverview());
        }

        // The format of version 0.1.
        QSettings().remove("layoutChecksum");
        savePreference("layout", layout);
        QVERIFY(showsOverview());
    }

    void progressSurvivesCorruptPreferences()
    {
        Instance().goTo("light-space", 2);
        const QString file = QSettings().fileName();
        writeFile(file, readBytes(file) + "geometry=@ByteArray(\x01\xd9\nrecent=@Variant(\xff\n\xfe\xfe junk\n[open\n");
        Instance instance;
        instance.goTo("shadow-mapping", 1);
        QCOMPARE(Instance().findLastStep("light-space"), 2U);
        QCOMPARE(Instance().findLastStep("shadow-mapping"), 1U);
    }

    void rejectsEditBeyondSceneLimits()
    {
        Instance instance;
        instance.addCube();
        editSelectedObject(instance.session, "Size", [](Object& cube) { cube.size = 1e8; });
        const SceneState before = instance.document.state();
        QCOMPARE(before.scene.objects.back().size, 1e8);
        editSelectedObject(instance.session, "Scale", [](Object& cube) { cube.scale.x = 1e8; });
        QVERIFY(instance.document.state() == before && instance.notificationBar->text().contains("1e9"));
    }

    void surfaceFormatRequestsDesktopOpenGl()
    {
        QCOMPARE(QSurfaceFormat::defaultFormat().renderableType(), QSurfaceFormat::OpenGL);
    }

    void renderErrorIsShownAndKeepsScene()
    {
        WindowDriver driver;
        Document& document = driver.window.document;
        addObject(driver.window.session, Object::ofShape("cube", 1).source);
        driver.window.waitUntilIdle();
        const SceneState before = driver.state();
        changeSetting(document, setting::mapSize, 4 * driver.window.renderThread.driver().maxTextureSize);
        driver.window.waitUntilIdle();
        QVERIFY(driver.window.notificationBar->text().contains("Use a smaller size"));
        QVERIFY(driver.frame().state == before && driver.countColors(View::Camera) > 20);
        driver.press({"Ctrl+Z"});
        QVERIFY(driver.state() == before && document.hasUnsavedWork());
    }
};

int main(int argc, char** argv)
{
    return runWindowTest(argc, argv, [] { return new DataLossTest; });
}

#include "DataLossTest.moc"
