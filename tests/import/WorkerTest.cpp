#include "renderer/import/Worker.h"
#include "renderer/import/WorkerResult.h"
#include "tests/import/Fixtures.h"

#include <csignal>
#include <future>

using namespace shadowlab;
using namespace std::chrono_literals;

namespace {

/// Creates a shell script that mocks the worker. It receives the temporary directory as $3.
WorkerOptions makeMockWorker(const TestDirectory& directory, const QByteArray& script,
                             std::chrono::milliseconds timeout = 5min)
{
    const QString path = directory.writeFile("worker", "#!/bin/sh\n" + script + '\n');
    QFile::setPermissions(path, QFile::ReadOwner | QFile::ExeOwner | QFile::WriteOwner);
    return {path, timeout};
}

QString captureWorkerError(const WorkerOptions& options)
{
    return captureError([&] { readInWorker("a.fbx", options, {}); });
}

} // namespace

class WorkerTest : public QObject {
    Q_OBJECT

private slots:
    void reportsEachWorkerFailure()
    {
        const TestDirectory directory;
        VERIFY_CONTAINS(captureWorkerError(makeMockWorker(directory, "ulimit -c 0; kill -ABRT $$")), "crashed");
        VERIFY_CONTAINS(captureWorkerError(makeMockWorker(directory, "exec sleep 300", 100ms)), "no progress");
        VERIFY_CONTAINS(captureWorkerError(makeMockWorker(directory, "echo nonsense > \"$3/result\"")),
                        "invalid result");
        VERIFY_CONTAINS(captureWorkerError({directory.path("absent"), 5min}), "Cannot start the worker");
    }

    void cancellationKillsWorkerAndRemovesFiles()
    {
        const TestDirectory directory;
        std::stop_source stop;
        QStringList pidAndDirectory;
        const auto cancelOnFirstReport = [&](const QString& activity, double fraction) {
            if (fraction > 0) {
                pidAndDirectory = activity.split('|');
                stop.request_stop();
            }
        };
        const WorkerOptions options =
            makeMockWorker(directory, R"(printf 'progress\t500\t%s|%s\n' $$ "$3"; exec sleep 300)");
        QVERIFY_THROWS_EXCEPTION(Cancelled, readInWorker("a.fbx", options, {cancelOnFirstReport, stop.get_token()}));
        QCOMPARE(pidAndDirectory.size(), 2);
        QCOMPARE_GT(pidAndDirectory[0].toInt(), 0);
        QCOMPARE(kill(pidAndDirectory[0].toInt(), 0), -1);
        QVERIFY(!QFileInfo::exists(pidAndDirectory[1]));
    }

    void importsConcurrentlyWithoutEventLoop()
    {
        const TestDirectory directory;
        const QString path = directory.writeFile("a.obj", tetraObj);
        std::array<std::future<SharedMesh>, 4> imports;
        for (auto& pending : imports)
            pending = std::async(std::launch::async, [&] { return importModel(path); });
        for (auto& pending : imports)
            QVERIFY(isTetrahedron(*pending.get()));
    }

    void progressIsMonotonic()
    {
        const TestDirectory directory;
        std::vector<double> fractions;
        importModel(directory.writeFile("a.obj", tetraObj),
                    {.listener = [&](const QString&, double fraction) { fractions.push_back(fraction); }});
        QVERIFY(std::ranges::is_sorted(fractions));
        QCOMPARE_GT(fractions.back(), 0.6);
        QCOMPARE_LE(fractions.back(), 1.0);
    }

    void serializationPreservesTextureSharing()
    {
        const TestDirectory directory;
        const SharedImage image = importImage(directory.writeFile("a.png", encodePng(QColor(1, 2, 3, 4))));
        QVERIFY(saveWorkerResult(directory.path("result"),
                                 MeshData{.materials = {{.texture = {image}}, {}, {.texture = {image}}}}));
        const MeshData data = std::get<MeshData>(loadWorkerResult(directory.path("result")).value());
        QCOMPARE(*data.materials.at(0).texture.image, *image);
        QVERIFY(!data.materials.at(1).texture);
        QCOMPARE(data.materials.at(2).texture.image, data.materials.at(0).texture.image);
    }

    void rejectsResultWithOutOfRangeIndex()
    {
        const TestDirectory directory;
        const QString path = directory.writeFile("result", "");
        QVERIFY(saveWorkerResult(path, MeshData{.vertices = {.positions = {glm::vec3(0)}}, .indices = {0, 0, 1}}));
        QVERIFY(!loadWorkerResult(path));
    }
};

IMPORT_TEST_MAIN(WorkerTest)
#include "WorkerTest.moc"
