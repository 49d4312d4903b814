#include <QDirIterator>
#include <QImage>
#include <QMimeDatabase>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTest>

namespace {

QStringList captures(const QString& pattern, const QString& text)
{
    QStringList found;
    for (const auto& match : QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(text))
        found << match.captured(1);
    return found;
}

QString readFile(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QString();
}

} // namespace

/// Installs into an empty prefix, and tests the installed files.
class InstallTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_prefix;

    QString captureOutput(const QStringList& arguments) const
    {
        QProcess process;
        process.setWorkingDirectory(m_prefix.path());
        process.start(m_prefix.filePath("bin/shadowlab"), arguments);
        process.waitForFinished(-1);
        return process.readAllStandardOutput();
    }

    QString desktopValue(const QString& key) const
    {
        return captures('^' + key + "=(.*)", readFile(m_prefix.filePath("share/applications/shadowlab.desktop")))
            .value(0);
    }

private slots:
    void initTestCase()
    {
        QCOMPARE(QProcess::execute(CMAKE, {"-DCMAKE_INSTALL_PREFIX=" + m_prefix.path(), "-P", INSTALL_SCRIPT}), 0);
    }

    void embedsLessonsAndScenes()
    {
        QVERIFY(captureOutput({"lesson", "list"}).contains("shadow-volumes"));
        captureOutput({"render", "--scene", "track", "--size", "64x48", "-o", "track.png"});
        QCOMPARE(QImage(m_prefix.filePath("track.png")).size(), QSize(64, 48));
    }

    void manPageListsEveryCommandAndOption()
    {
        const QString page = readFile(m_prefix.filePath("share/man/man1/shadowlab.1")).replace("\\-", "-");
        const QStringList commands = captures("^  shadowlab ([a-z]+)", captureOutput({"--help"}));
        QVERIFY(commands.contains("render"));
        for (const QString& command : commands) {
            const QString section = page.section(".SS \"shadowlab " + command, 1).section("\n.S", 0, 0);
            QVERIFY2(!section.isEmpty(), qPrintable(command));
            for (const QString& option :
                 captures("^  (?:-., )?(--(?!help|version)[a-z-]+)", captureOutput({command, "-h"})))
                QVERIFY2(section.contains(option), qPrintable(command + ' ' + option));
        }
    }

    void desktopEntryRefersToInstalledFiles()
    {
        QVERIFY(QFileInfo(m_prefix.filePath("bin/" + desktopValue("Exec").section(' ', 0, 0))).isExecutable());
        QVERIFY(
            !QImage(m_prefix.filePath("share/icons/hicolor/scalable/apps/" + desktopValue("Icon") + ".svg")).isNull());
    }

    void associatesOnlySceneAndModelTypes()
    {
        qputenv("XDG_DATA_HOME", m_prefix.filePath("share").toUtf8());
        const auto isAssociated = [&](const char* name) {
            const QMimeType type = QMimeDatabase().mimeTypeForFile(name, QMimeDatabase::MatchExtension);
            return std::ranges::any_of(desktopValue("MimeType").split(';'),
                                       [&](const QString& listed) { return type.inherits(listed); });
        };
        // The types of glTF and STL come from shared-mime-info, which a system may lack.
        for (const char* name : {"room.shadowlab.json", "a.fbx", "a.ply", "a.dae", "a.dof"})
            QVERIFY2(isAssociated(name), name);
        for (const char* name : {"package.json", "README.md", "photos.zip"})
            QVERIFY2(!isAssociated(name), name);
    }

    void manualLinksResolve()
    {
        int links = 0;
        QDirIterator pages(m_prefix.filePath("share/doc/shadowlab"), {"README.md", "CHANGELOG.md", "install.md"},
                           QDir::Files, QDirIterator::Subdirectories);
        while (pages.hasNext()) {
            const QFileInfo page(pages.next());
            for (const QString& link : captures(R"(\]\(([^):#]+\.(?:md|png)))", readFile(page.filePath()))) {
                QVERIFY2(page.dir().exists(link), qPrintable(page.fileName() + " links to " + link));
                ++links;
            }
        }
        QVERIFY(links > 0);
    }
};

QTEST_GUILESS_MAIN(InstallTest)
#include "InstallTest.moc"
