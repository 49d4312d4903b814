#include "renderer/io/Files.h"
#include "renderer/io/SceneReader.h"
#include "renderer/scene/ParametricSurface.h"
#include "renderer/scene/Shapes.h"
#include "tests/window/WindowDriver.h"
#include "widgets/core/Actions.h"
#include "widgets/docks/NotificationBar.h"
#include "widgets/panels/NumberSpinBox.h"

#include <QDir>
#include <QMessageBox>
#include <QSlider>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTextBrowser>

using namespace shadowlab;
using test::WindowDriver;

namespace {

template <class Editor>
Editor* findEditor(const WindowDriver& driver, const QString& label)
{
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    for (auto* editor : driver.window.workspace.dock("scene")->findChildren<QWidget*>())
        if (auto* expected = dynamic_cast<Editor*>(editor); expected && editor->accessibleName() == label)
            return expected;
    return nullptr;
}

QDir recoveryDirectory()
{
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"};
}

} // namespace

class EditingTest : public QObject {
    Q_OBJECT

private slots:
    void simplifiesDenseMeshOnlyDuringDrag()
    {
        WindowDriver driver;
        if (!driver.window.renderThread.driver().software)
            QSKIP("A graphics card draws the full meshes.");
        MeshData hill;
        addSurface(hill, {200, 200}, [](float u, float v) { return glm::vec3(u, std::sin(3 * u) * v / 4, -v); });
        SceneState dense = driver.state();
        dense.scene.objects[1].source = {.mesh = buildMesh(hill)};
        driver.window.document.replace(dense, {});
        const auto isSimplified = [&] { return driver.frame().plan.passes.back().triangleCount() < 80'000; };

        QWidget* view = &driver.overlay(View::Camera);
        QPoint at(5, 5);
        const auto movesToSimplified = [&] {
            QTest::mouseMove(view, at += QPoint(6, 0));
            driver.window.waitUntilIdle();
            return isSimplified();
        };
        QTest::mousePress(view, Qt::LeftButton, {}, at);
        QVERIFY(QTest::qWaitFor(movesToSimplified, 60'000));
        QTRY_VERIFY_WITH_TIMEOUT(!isSimplified(), 60'000);
        QVERIFY(QTest::qWaitFor(movesToSimplified, 60'000));
        QTest::mouseRelease(view, Qt::LeftButton, {}, at);
        driver.window.waitUntilIdle();
        QVERIFY(!isSimplified());
    }

    void selectsAndMovesObjectInView()
    {
        WindowDriver driver;
        Session& session = driver.window.session;
        driver.press({"Ctrl+E"});
        const QPointF pot = driver.projectToView(View::Camera, {-17, 20, 9});
        driver.click(View::Camera, pot);
        QTRY_VERIFY(session.selection.current() == (Selection{Selection::Kind::Object, 1}) &&
                    session.selection.hoverHit());

        const Object before = driver.state().scene.objects[1];
        driver.drag(View::Camera, pot, pot + QPointF(50, 0));
        const glm::dvec3 moved = driver.state().scene.objects[1].translate - before.translate;
        QVERIFY(moved.x > 5 && std::abs(moved.y) < 1e-3 && std::abs(moved.z) < 1e-2);
        driver.press({"Ctrl+Z"});
        QVERIFY(driver.state().scene.objects[1] == before);

        findEditor<NumberSpinBox>(driver, "Size")->setValue(41);
        QCOMPARE(driver.state().scene.objects[1].size, 41);
        driver.press({"Ctrl+D"});
        QCOMPARE(driver.state().scene.objects.size(), 3U);
        driver.press({"Del"});
        QCOMPARE(driver.state().scene.objects.size(), 2U);
    }

    void sliderGeneratesShadowModel()
    {
        WindowDriver driver;
        driver.press({"4"});
        driver.press({"Ctrl+E"});
        driver.window.session.selection.select({Selection::Kind::Object, 1});
        findEditor<QSlider>(driver, "Shadow model")->setValue(90);
        driver.window.waitUntilIdle();
        const Object& teapot = driver.state().scene.objects[1];
        QVERIFY(teapot.shadowModel.mesh->triangleCount() < teapot.mesh().triangleCount() / 10);
        QVERIFY(driver.frame().plan.notes.join(' ').contains("saves"));
    }

    void savesAndConfirmsClose()
    {
        const QTemporaryDir directory;
        WindowDriver driver;
        addObject(driver.window.session, Object::ofShape("torus", 1).source);
        WindowDriver::answerNextQuestion(QMessageBox::Cancel);
        QVERIFY(!driver.window.close());

        QVERIFY(!driver.window.files.saveTo(directory.filePath("absent/a.json")));
        QVERIFY(driver.window.notificationBar->text().contains("cannot be written") &&
                driver.window.isWindowModified());
        QVERIFY(driver.window.files.saveTo(directory.filePath("a.json")));
        QCOMPARE(FileController::recentFiles().first(), directory.filePath("a.json"));
        Assets assets;
        QVERIFY(readSceneFile(directory.filePath("a.json"), assets).scene == driver.state().scene);
        QVERIFY(driver.window.close());
    }

    void recoversOnlyAbandonedCopies()
    {
        Scene edited;
        {
            WindowDriver crashing;
            addObject(crashing.window.session, Object::ofShape("sphere", 1).source);
            edited = crashing.state().scene;
            QTRY_COMPARE(recoveryDirectory().entryList({"*.json"}).size(), 1);
            Document other;
            Job job;
            QVERIFY(!Autosave(other).recover(job));
            // A crash leaves the copy with no live lock on it.
            QFile::copy(recoveryDirectory().entryInfoList({"*.json"}).first().filePath(),
                        recoveryDirectory().filePath("left.json"));
        }
        WindowDriver driver;
        QVERIFY(driver.window.autosave.recover(driver.window.files.job()));
        driver.window.waitUntilIdle();
        QVERIFY(driver.state().scene == edited && driver.window.document.hasUnsavedWork());
        QVERIFY(!recoveryDirectory().exists("left.json"));
    }

    void reloadsModelAndPreservesCameraAndPass()
    {
        const QTemporaryDir directory;
        const QString path = directory.filePath("model.obj");
        writeFile(path, test::tetrahedron(1));
        WindowDriver driver;
        driver.drop(path);
        driver.drag(View::Camera, {300, 30}, {360, 40});
        driver.press({"."});
        const SceneState before = driver.state();
        for (const Index triangles : {5U, 6U}) {
            writeFile(path, readText(path).toUtf8() + QString("v 1 1 %1\nf 2 3 -1\n").arg(triangles).toUtf8());
            QTRY_COMPARE_WITH_TIMEOUT(driver.state().scene.objects[1].mesh().triangleCount(), triangles, 20'000);
        }
        QVERIFY(driver.state().scene.camera == before.scene.camera && driver.state().pass == before.pass);
    }

    void reportDescribesModel()
    {
        WindowDriver driver;
        driver.window.files.openBuiltIn("bridge");
        driver.press({"Ctrl+I"});
        const auto* page = driver.window.workspace.dock("report")->findChild<QTextBrowser*>();
        QTRY_VERIFY(page->toPlainText().contains("open edges", Qt::CaseInsensitive));
    }
};

int main(int argc, char** argv)
{
    return test::runWindowTest(argc, argv, [] { return new EditingTest; });
}

#include "EditingTest.moc"
