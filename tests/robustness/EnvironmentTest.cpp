// Runs the executable with unusual locales, drivers and file systems.

#include "tests/robustness/IoFaultInjection.h"

#include <QImage>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTest>

#include <clocale>

using namespace shadowlab::test;

namespace {

struct ProcessResult {
    int status;
    QString out, err;
};

QStringList useMesaVersion(const QString& version, const QString& shadingVersion)
{
    return {"LIBGL_ALWAYS_SOFTWARE=1", "MESA_GL_VERSION_OVERRIDE=" + version,
            "MESA_GLSL_VERSION_OVERRIDE=" + shadingVersion};
}

} // namespace

class EnvironmentTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_directory;

    ProcessResult run(const QString& arguments, const QStringList& variables = {}, const QString& output = {}) const
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
            environment.insert(name, m_directory.path());
        for (const QString& variable : variables)
            environment.insert(variable.section('=', 0, 0), variable.section('=', 1));
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(m_directory.path());
        process.setStandardOutputFile(output);
        process.start(PROGRAM, QProcess::splitCommand(arguments));
        process.waitForFinished(240'000);
        return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1, process.readAllStandardOutput(),
                process.readAllStandardError()};
    }

    void write(const QString& name, const QByteArray& bytes) const
    {
        QFile file(m_directory.filePath(name));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size());
    }

    /// What the command prints and what it writes to `file`, which is then removed.
    QByteArray captureOutput(const QString& arguments, const QString& file, const QStringList& variables) const
    {
        const ProcessResult result = run(arguments, variables);
        const QByteArray written = readBytes(m_directory.filePath(file));
        QFile::remove(m_directory.filePath(file));
        static const QRegularExpression timing("Answered in \\d+\\.\\d ms");
        return result.status == 0 ? QString(result.out).remove(timing).toUtf8() + written : QByteArray();
    }

    QStringList german() const { return {"LOCPATH=" + m_directory.path(), "LC_ALL=de_DE.UTF-8", "LANGUAGE=de"}; }

private slots:
    void initTestCase()
    {
        write("wedge.obj", "v 0 0 0\nv 1.5 0 0\nv 0 1.25 0\nv 0 0 0.75\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
        write("wedge.stl", "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1.5 0 0\nvertex 0 1.25 0.5\n"
                           "endloop\nendfacet\nendsolid\n");
        write("scene.json", R"({"format": 1, "settings": {"map.bias": 1.5, "map.size": 64},
            "objects": [{"shape": "plane", "size": 6.5}, {"model": "wedge.obj", "translate": [0, 0.25, 0]}]})");

        // Few machines have the locale installed, so it is compiled here from the package `locales`.
        QCOMPARE(QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", m_directory.filePath("de_DE.UTF-8")}),
                 0);
        qputenv("LOCPATH", m_directory.path().toUtf8());
        QVERIFY(std::setlocale(LC_NUMERIC, "de_DE.UTF-8") && *std::localeconv()->decimal_point == ',');
        std::setlocale(LC_NUMERIC, "C");
        qunsetenv("LOCPATH");
    }

    void outputIsLocaleIndependent_data()
    {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("file");
        QTest::newRow("OBJ") << "inspect wedge.obj --json"
                             << "none";
        QTest::newRow("STL") << "inspect wedge.stl"
                             << "none";
        QTest::newRow("track") << "inspect " RESOURCES "/tracks/ring" << "none";
        QTest::newRow("settings") << "settings"
                                  << "none";
        QTest::newRow("passes") << "passes scene.json --json --set map.slope_bias=2.5"
                                << "none";
        QTest::newRow("probe") << "probe scene.json --size 64x48 --at 32,24"
                               << "none";
        QTest::newRow("PFM") << "render scene.json --size 32x24 --view range -o out.pfm"
                             << "out.pfm";
        QTest::newRow("GLSL") << "render scene.json --size 32x24 --set map.filter=evsm --set map.bleed_cut=0.25 "
                                 "--view mask -o out.png"
                              << "out.png";
        QTest::newRow("SVG") << "render scene.json --size 320x240 --view section --at 160,120 -o out.svg"
                             << "out.svg";
    }
    void outputIsLocaleIndependent()
    {
        QFETCH(QString, arguments);
        QFETCH(QString, file);
        const QByteArray plain = captureOutput(arguments, file, {"LC_ALL=C.UTF-8"});
        QVERIFY(!plain.isEmpty());
        QCOMPARE(captureOutput(arguments, file, german()), plain);
    }

    void csvIsLocaleIndependent()
    {
        QCOMPARE(run("compare scene.json --size 32x24 --sweep map.bias -o out.csv", german()).status, 0);
        const QByteArrayList rows = readBytes(m_directory.filePath("out.csv")).trimmed().split('\n');
        QVERIFY(rows.size() > 3 && rows[2].contains('.'));
        for (const QByteArray& row : rows)
            QCOMPARE(row.count(','), rows[0].count(','));
    }

    void openGl33MatchesNewestVersion()
    {
        for (const QString way : {"planar", "map", "map --set map.filter=pcss --set map.cube=on", "projector",
                                  "volume --set volume.show=wireframe", "raytrace"}) {
            const QString command = "render --scene cube --size 64x48 -o out.png --technique " + way;
            const QByteArray newest = captureOutput(command, "out.png", {"LIBGL_ALWAYS_SOFTWARE=1"});
            QVERIFY2(!newest.isEmpty() && captureOutput(command, "out.png", useMesaVersion("3.3", "330")) == newest,
                     qPrintable(way));
        }
    }

    void opensWindow_data()
    {
        QTest::addColumn<QStringList>("variables");
        QTest::newRow("on OpenGL 3.3") << useMesaVersion("3.3", "330");
        QTest::newRow("in a German locale") << german();
        QStringList readOnlyHome;
        for (const QString name : {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"})
            readOnlyHome << name + '=' + unwritableHome;
        QTest::newRow("with a read-only home") << readOnlyHome;
    }
    void opensWindow()
    {
        QFETCH(QStringList, variables);
        const ProcessResult result = run("scene.json --size 800x500 --screenshot window.png", variables);
        QVERIFY2(result.status == 0, qPrintable(result.err));
        // The camera view is at the top left, and shows a shaded model.
        const QImage camera = QImage(m_directory.filePath("window.png")).copy(20, 80, 300, 160);
        QSet<QRgb> colors;
        for (int i = 0; i < camera.width() * camera.height(); ++i)
            colors << camera.pixel(i % camera.width(), i / camera.width());
        QCOMPARE_GT(colors.size(), 20);
    }

    void rejectsOpenGl21()
    {
        for (const char* arguments : {"--screenshot old.png", "render -o old.png"}) {
            const ProcessResult result = run(arguments, useMesaVersion("2.1", "120"));
            QCOMPARE(result.status, 3);
            QVERIFY2(result.err.contains("needs OpenGL 3.3") && result.err.contains("2.1"), qPrintable(result.err));
            QVERIFY(!QFile::exists(m_directory.filePath("old.png")));
        }
    }

    void fullDiskPreservesOutputFile()
    {
        write("old.pfm", "precious");
        ProcessResult result;
        {
            const FullDisk disk(100);
            result = run("render --scene cube --size 16x16 --view range -o old.pfm", {"MESA_SHADER_CACHE_DISABLE=1"});
        }
        QCOMPARE(result.status, 1);
        QVERIFY2(result.err.contains("old.pfm") && result.err.contains("free space"), qPrintable(result.err));
        QCOMPARE(readBytes(m_directory.filePath("old.pfm")), "precious");
    }

    void reportsStandardOutputError()
    {
        const ProcessResult result = run("settings", {}, "/dev/full");
        QCOMPARE(result.status, 1);
        QVERIFY2(result.err.contains("standard output"), qPrintable(result.err));
    }
};

QTEST_GUILESS_MAIN(EnvironmentTest)
#include "EnvironmentTest.moc"
