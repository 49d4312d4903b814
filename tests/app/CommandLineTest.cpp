#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

#include <cstring>

namespace {

struct ProcessResult {
    int status;
    QString out, err;

    QJsonObject json() const { return QJsonDocument::fromJson(out.toUtf8()).object(); }
};

} // namespace

/// Runs the executable in a temporary directory, without a display.
class CommandLineTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_directory;

    ProcessResult run(const QString& arguments, const QStringList& variables = {}) const
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
            environment.remove(name);
        for (const QString& variable : variables)
            environment.insert(variable.section('=', 0, 0), variable.section('=', 1));
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(m_directory.path());
        process.start(PROGRAM, QProcess::splitCommand(arguments));
        process.waitForFinished(120'000);
        return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1, process.readAllStandardOutput(),
                process.readAllStandardError()};
    }

    /// In rows from the bottom.
    std::vector<float> numbers(const QString& arguments) const
    {
        run("render -o raw.pfm --size 160x90 " + arguments);
        QFile file(m_directory.filePath("raw.pfm"));
        if (!file.open(QIODevice::ReadOnly) || file.readLine() != "Pf\n")
            return {};
        const QByteArrayList sides = file.readLine().trimmed().split(' ');
        file.readLine();
        const QByteArray bytes = file.readAll();
        std::vector<float> values(std::size_t(sides[0].toInt()) * sides[1].toInt());
        std::memcpy(values.data(), bytes.data(), std::min<std::size_t>(bytes.size(), 4 * values.size()));
        file.remove();
        return values;
    }

private slots:
    void rendersEveryViewOfEveryTechnique()
    {
        for (const char* technique : {"planar", "map", "projector", "volume", "raytrace"}) {
            for (const char* view : {"camera", "light", "depth", "range", "projected", "stencil", "mask", "overview"}) {
                const QString command =
                    QString("render -o v.png --size 200x120 --technique %1 --view %2").arg(technique, view);
                const ProcessResult outcome = run(command);
                QVERIFY2(outcome.status == 0 && outcome.out.isEmpty() && outcome.err.isEmpty(),
                         qPrintable(command + outcome.err));
                const QImage image(m_directory.filePath("v.png"));
                QCOMPARE(image.size(), QSize(200, 120));
                QSet<QRgb> colors;
                for (int i = 0; i < 200 * 120; ++i)
                    colors << image.pixel(i % 200, i / 200);
                QVERIFY2(colors.size() >= 3, qPrintable(command));
            }
        }
    }

    void rawDepthsMatchMask()
    {
        const QString plain = " --set map.filter=nearest --set map.bias=0";
        const std::vector<float> range = numbers("--view range" + plain), stored = numbers("--view projected" + plain);
        run("render -o mask.png --size 160x90 --view mask" + plain);
        const QImage mask = QImage(m_directory.filePath("mask.png")).mirrored();
        QCOMPARE(range.size(), 160U * 90);
        int shadowed = 0;
        for (int i = 0; i < 160 * 90; ++i) {
            if (range[i] > stored[i] + 1e-5f) {
                ++shadowed;
                QCOMPARE(mask.pixel(i % 160, i / 160), qRgba(0, 0, 0, 255));
            }
        }
        QVERIFY(shadowed > 500);
        QCOMPARE(numbers("--view depth --set map.size=64").size(), 64U * 64);
    }

    void passOptionStopsFrame()
    {
        const auto sum = [&](int pass) {
            const std::vector<float> counts = numbers(QString("--scene cube --view stencil --pass %1").arg(pass));
            return std::ranges::fold_left(counts, 0.f, std::plus());
        };
        const QJsonArray passes = run("passes --scene cube --json").json()["passes"].toArray();
        const auto front = std::find_if(passes.begin(), passes.end(),
                                        [](const QJsonValue& pass) { return pass["id"] == "front-faces"; });
        const int number = int(front - passes.begin()) + 1;
        QVERIFY((*front)[QLatin1String("state")].isObject());
        QCOMPARE(sum(0), 0);
        QCOMPARE(sum(number - 1), 0);
        QVERIFY(sum(number) > sum(number + 1) && sum(number + 1) > 0);
    }

    void benchReportsTimings()
    {
        const QJsonObject result = run("bench --frames 2 --size 64x64 --json").json();
        QCOMPARE(result["passes"].toInt(), 2);
        QVERIFY(result["median_ms"].isDouble() && result["p95_ms"].isDouble() &&
                !result["renderer"].toString().isEmpty());
    }

    void settingsDocMatchesDeclarations()
    {
        QFile page(DOCS "/settings.md");
        QVERIFY(page.open(QIODevice::ReadOnly));
        const QString table = run("settings").out;
        QVERIFY(table.contains("`map.size`"));
        QVERIFY2(QString(page.readAll()).endsWith(table),
                 "End docs/settings.md with the output of `shadowlab settings`.");
    }

    void reportsExitStatusAndCause_data()
    {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("words");
        QTest::newRow("missing file") << "render nothing.obj -o no.png" << 1 << "nothing.obj";
        QTest::newRow("unwritable") << "render -o nowhere/no.png --size 8x8" << 1 << "nowhere/no.png";
        QTest::newRow("no output") << "render" << 2 << "-o";
        QTest::newRow("command") << "rendr" << 2 << "\"render\"";
        QTest::newRow("option") << "passes --frobnicate" << 2 << "frobnicate";
        QTest::newRow("view") << "render -o no.png --view dept" << 2 << "\"depth\"";
        QTest::newRow("size") << "render -o no.png --size 0x5" << 2 << "--size";
        QTest::newRow("setting") << "passes --set map.size=huge" << 2 << "16 to 8192";
        QTest::newRow("pass") << "render -o no.png --pass 3" << 2 << "0 to 2";
        QTest::newRow("raw camera") << "render -o no.pfm" << 2 << "raw numbers";
        QTest::newRow("no display") << "--screenshot no.png" << 3 << "DISPLAY";
    }
    void reportsExitStatusAndCause()
    {
        QFETCH(QString, arguments);
        QFETCH(int, status);
        QFETCH(QString, words);
        const ProcessResult outcome = run(arguments);
        QCOMPARE(outcome.status, status);
        QVERIFY2(outcome.err.contains(words) && outcome.out.isEmpty(), qPrintable(outcome.err));
        QVERIFY(!QFile::exists(m_directory.filePath("no.png")));
    }

    void acceptsImageOnlyWithProjector()
    {
        QImage image(8, 8, QImage::Format_RGB32);
        image.fill(Qt::red);
        QVERIFY(image.save(m_directory.filePath("shot.png")));
        for (const QString command : {"compare", "passes", "bench", "inspect", "probe --at 1,1", "render -o no.png"}) {
            const ProcessResult outcome = run(command + " shot.png");
            QCOMPARE(outcome.status, 1);
            QVERIFY2(outcome.err.contains("shot.png: This is an image") && outcome.out.isEmpty(),
                     qPrintable(outcome.err));
        }
        QCOMPARE(run("render shot.png --technique projector --size 32x32 -o slide.png").status, 0);
    }

    void handoutQuotesTheErrorOfItsOwnFigure()
    {
        QFile lesson(m_directory.filePath("error.md"));
        QVERIFY(lesson.open(QIODevice::WriteOnly));
        lesson.write("---\nformat: 1\n---\n# Error\n## Step\nIt is {{wrong}}.\n```state\n"
                     "{\"settings\": {\"map.size\": 64, \"map.bias\": 0, \"map.slope_bias\": 0}}\n```\n");
        lesson.close();
        QCOMPARE(run("lesson export error.md -o error.html").status, 0);
        const QJsonObject counts =
            run("compare --json --size 1080x810 --set map.size=64 --set map.bias=0 --set map.slope_bias=0").json();
        const double fraction =
            (counts["wrongly_lit"].toDouble() + counts["wrongly_dark"].toDouble()) / counts["dark"].toDouble();
        const QString expected = QString::number(std::round(1000 * fraction) / 10) + QChar::Nbsp + '%';
        QFile handout(m_directory.filePath("error.html"));
        QVERIFY(handout.open(QIODevice::ReadOnly));
        QVERIFY2(QString(handout.readAll()).contains(expected), qPrintable(expected));
    }

    void requiresOpenGl33()
    {
        const auto useMesaVersion = [&](const QString& version) {
            return run("render -o gl.png --size 32x32 --technique volume",
                       {"LIBGL_ALWAYS_SOFTWARE=1", "MESA_GL_VERSION_OVERRIDE=" + version});
        };
        QCOMPARE(useMesaVersion("3.3").status, 0);
        const ProcessResult old = useMesaVersion("2.1");
        QCOMPARE(old.status, 3);
        QVERIFY2(old.err.contains("needs OpenGL 3.3") && old.err.contains("2.1"), qPrintable(old.err));
    }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "CommandLineTest.moc"
