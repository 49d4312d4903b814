#include <QDir>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

#include <csignal>
#include <fcntl.h>
#include <unistd.h>

namespace {

constexpr int timeout = 120'000;

/// Runs the executable as a shell would: in its own process group, with standard error on a pseudo-terminal.
class TerminalProcess {
public:
    explicit TerminalProcess(const QString& directory)
    {
        const int master = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
        if (grantpt(master) != 0 || unlockpt(master) != 0 ||
            !m_terminal.open(master, QIODevice::ReadOnly | QIODevice::Unbuffered, QFile::AutoCloseHandle))
            qFatal("There is no pseudo-terminal.");
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("TMPDIR", directory);
        // Otherwise Qt creates a runtime directory in TMPDIR.
        environment.insert("XDG_RUNTIME_DIR", m_runtime.path());
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(directory);
        process.setStandardErrorFile(ptsname(master));
        process.setChildProcessModifier([] {
            setpgid(0, 0);
            std::signal(SIGINT, SIG_DFL);
        });
    }

    void start(const QString& arguments) { process.start(PROGRAM, QProcess::splitCommand(arguments)); }
    void signalAll(int signal) const { kill(-pid_t(process.processId()), signal); }
    const QByteArray& shown() { return m_shown += m_terminal.read(1 << 16); }

    QProcess process;

private:
    QTemporaryDir m_runtime;
    QFile m_terminal;
    QByteArray m_shown;
};

void writeFile(const QString& path, const QByteArray& bytes)
{
    QFile file(path);
    QVERIFY(file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size());
}

} // namespace

class TerminalTest : public QObject {
    Q_OBJECT

private slots:
    void signalStopsCommandWithoutLeavingFiles_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("output");
        QTest::addColumn<int>("signal");
        QTest::newRow("export") << "lesson export many.md"
                                << "out.pdf" << SIGINT;
        QTest::newRow("sweep") << "compare --sweep map.bias --size 3000x2000"
                               << "out.csv" << SIGTERM;
        QTest::newRow("render") << "render --scene penumbra --technique raytrace --size 4096x4096"
                                << "out.png" << SIGINT;
        QTest::newRow("grade") << "grade pcf" + QString(" answer.glsl").repeated(200) << "out.csv" << SIGINT;
        QTest::newRow("import") << "render large.stl"
                                << "out.png" << SIGINT;
    }

    void signalStopsCommandWithoutLeavingFiles()
    {
        QFETCH(QString, command);
        QFETCH(QString, output);
        QFETCH(int, signal);
        const QTemporaryDir directory;
        writeFile(directory.filePath("many.md"),
                  "---\nformat: 1\n---\n# Many\n" + QByteArray("- choosing\n").repeated(20));
        writeFile(directory.filePath("answer.glsl"), "float nothing;\n");
        const QByteArray facet =
            "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n";
        writeFile(directory.filePath("large.stl"),
                  "solid a\n" + facet.repeated(command.contains("large") ? 600'000 : 1) + "endsolid a\n");
        writeFile(directory.filePath(output), "from before");
        const auto files = [&] { return QDir(directory.path()).entryList(QDir::AllEntries | QDir::Hidden); };
        const QStringList before = files();

        TerminalProcess session(directory.path());
        session.start(command + " -o " + output);
        QTRY_VERIFY_WITH_TIMEOUT(session.shown().contains("…"), timeout);
        session.signalAll(signal);
        QVERIFY(session.process.waitForFinished(timeout));
        QCOMPARE(session.process.exitStatus(), QProcess::CrashExit);
        QCOMPARE(session.process.exitCode(), signal);
        QVERIFY2(session.shown().endsWith("\r\033[Kshadowlab: Interrupted.\r\n"), session.shown());
        QCOMPARE(files(), before);
        QCOMPARE(QFileInfo(directory.filePath(output)).size(), qsizetype(std::strlen("from before")));
    }

    void newLessonPassesCheckAndErasesProgressLine()
    {
        const QTemporaryDir directory;
        const auto run = [&](TerminalProcess& session, const QString& arguments) {
            session.start(arguments);
            return session.process.waitForFinished(timeout) ? session.process.exitCode() : -1;
        };
        TerminalProcess making(directory.path()), checking(directory.path()), again(directory.path());
        QCOMPARE(run(making, "lesson new mine.md"), 0);
        QCOMPARE(run(checking, "lesson check mine.md"), 0);
        QVERIFY2(checking.shown().contains(" %") && checking.shown().endsWith("\r\033[K"), checking.shown());

        writeFile(directory.filePath("mine.md"), "my work");
        QCOMPARE(run(again, "lesson new mine.md"), 1);
        QCOMPARE(QFileInfo(directory.filePath("mine.md")).size(), qsizetype(std::strlen("my work")));
    }
};

QTEST_GUILESS_MAIN(TerminalTest)
#include "TerminalTest.moc"
