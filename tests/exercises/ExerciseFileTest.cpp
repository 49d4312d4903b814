#include "lessons/exercises/BatchGrading.h"
#include "lessons/exercises/ExerciseReader.h"
#include "lessons/exercises/StateScript.h"
#include "renderer/io/Files.h"
#include "tests/exercises/SampleAnswers.h"

#include <QProcess>
#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTest>

using namespace shadowlab;
using namespace shadowlab::test;

namespace {

/// The manual's example stands between fences of four backticks.
QString readExampleExercise()
{
    return readText(DOCS "/exercises.md").section("````markdown\n", 1).section("````", 0, 0);
}

struct GradeRun {
    int status;
    QString output, messages;
};

GradeRun runGradeIn(const QTemporaryDir& directory, const QStringList& arguments)
{
    QProcess program;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.remove("DISPLAY");
    program.setProcessEnvironment(environment);
    program.setWorkingDirectory(directory.path());
    program.start(PROGRAM, QStringList{"grade"} + arguments);
    program.waitForFinished(-1);
    return {program.exitCode(), program.readAllStandardOutput(), program.readAllStandardError()};
}

} // namespace

class ExerciseFileTest : public QObject {
    Q_OBJECT

private slots:
    void reportsExerciseErrorLine_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("cause");
        QTest::newRow("newer") << "format: 1"
                               << "format: 2"
                               << "newer ShadowLab";
        QTest::newRow("heading") << "## Hint"
                                 << "## Tip"
                                 << "no meaning";
        QTest::newRow("block") << "```goal"
                               << "```gaol"
                               << "Did you mean \"goal\"";
        QTest::newRow("frame") << "## Frame: map.frag"
                               << "## Frame: mop.frag"
                               << "no such shader";
        QTest::newRow("setting") << "map.filter"
                                 << "map.fitler"
                                 << "Did you mean \"map.filter\"";
        QTest::newRow("scene") << "\"room\""
                               << "\"rooom\""
                               << "Did you mean \"room\"";
        QTest::newRow("goal") << "\"margin\": 2"
                              << "\"margin\": 200"
                              << "margin";
    }

    void reportsExerciseErrorLine()
    {
        QFETCH(QString, before);
        QFETCH(QString, after);
        QFETCH(QString, cause);
        QString markdown = readExampleExercise();
        const qsizetype at = markdown.indexOf(before);
        QVERIFY(at >= 0);
        try {
            parseExercise(markdown.replace(at, before.size(), after), {});
            QFAIL("It was accepted.");
        } catch (const InputError& error) {
            QCOMPARE(error.location, QString("line %1").arg(markdown.left(at).count('\n') + 1));
            QVERIFY2(error.message().contains(cause), qPrintable(error.message()));
        }
    }

    void reportsScriptErrorLine_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("cause");
        QTest::newRow("constant") << "glDepthFunc(GL_LEQAL);"
                                  << "Did you mean \"GL_LEQUAL\"";
        QTest::newRow("function") << "glCulFace(GL_BACK);"
                                  << "Did you mean \"glCullFace\"";
        QTest::newRow("arguments") << "glStencilOp(GL_KEEP);"
                                   << "must be 3";
        QTest::newRow("semicolon") << "glDepthMask(GL_FALSE)"
                                   << "semicolon";
        QTest::newRow("recursion") << "firstCount();"
                                   << "call itself";
        QTest::newRow("frame's function") << "draw(\"ambient\");"
                                          << "no function draw()";
        QTest::newRow("en dash") << "glStencilMask(\u20131);"
                                 << "U+2013";
        QTest::newRow("include") << "#include \"map.frag\""
                                 << "may not include";
    }

    void reportsScriptErrorLine()
    {
        QFETCH(QString, line);
        QFETCH(QString, cause);
        try {
            SceneState state;
            applyUserCode(
                state, openExercise("zfail-state").assembleCode("/* one\ntwo */ void firstCount() {\n" + line + "\n}"));
            QFAIL("It was accepted.");
        } catch (const CompileDiagnostic& error) {
            QVERIFY2(error.toString().startsWith("answer.cpp, line 3:") && error.message.contains(cause),
                     qPrintable(error.toString()));
        }
    }

    void gradesFormat1Exercises_data()
    {
        QTest::addColumn<QString>("id");
        QTest::addColumn<QString>("path");
        for (const QFileInfo& file : QDir(FIXTURES "/format-1").entryInfoList({"?-*.md"}))
            QTest::newRow(qPrintable(file.baseName())) << file.baseName().section('-', 1) << file.filePath();
    }

    void gradesFormat1Exercises()
    {
        QFETCH(QString, id);
        QFETCH(QString, path);
        const Grade grade = Grader(openExercise(path)).grade(getSampleAnswers(id).right.last());
        QVERIFY2(grade.score == 100, qPrintable(grade.reason));
    }

    void sharesWhatAFrameDeclaresBeforeTheAnswer()
    {
        const Grader grader(openExercise(FIXTURES "/format-1/helpers.md"));
        const Grade grade = grader.grade("const float bias = 0.0;\n"
                                         "bool isLit(Sample tap) { return tap.own - bias <= readDepth(tap); }");
        QVERIFY2(grade.score == 100, qPrintable(grade.reason));
    }

    void escapesCsvFormulas()
    {
        QCOMPARE(formatCsv({{"=1+1", 0, "a, \"b\""}, {"00123", 50, "@x"}, {"ann.glsl", 100, " -2"}}),
                 "file,score,reason\r\n\"'=1+1\",0,\"a, \"\"b\"\"\"\r\n\"'00123\",50,\"'@x\"\r\n\"ann.glsl\",100,\"' "
                 "-2\"\r\n");
    }

    void gradesFilesInAnyEncoding()
    {
        const QTemporaryDir directory;
        writeFile(directory.filePath("mine.md"), readExampleExercise().replace("\n", "\r\n").toUtf8());
        const QString right = "#version 330 core\r\n// Größe \\\r\nbool isLit(float own, float stored)\r\n{\r\n"
                              "\u00a0return own <= stored;\r\n}";
        const std::vector<std::pair<QString, QByteArray>> answers{
            {"bom é.glsl", "\xEF\xBB\xBF" + right.toUtf8()},
            {"utf16.txt", QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(right)},
            {"latin1.glsl", QString(right).remove(QChar::Nbsp).toLatin1()},
            {"=reversed.glsl", "bool isLit(float a, float b) { return b < a; }"},
            {"broken.glsl", "\n\nbool isLit(float a, float b) { return c; }"},
            {"huge.glsl", QByteArray(100'000, ' ')}};
        QStringList arguments{"mine.md", "-o", "marks.csv"};
        for (const auto& [name, bytes] : answers) {
            writeFile(directory.filePath(name), bytes);
            arguments << name;
        }
        const GradeRun run = runGradeIn(directory, arguments << "absent.glsl");
        QVERIFY2(run.status == 0 && run.messages.contains("7 of 7"), qPrintable(run.messages));

        const QStringList rows = readText(directory.filePath("marks.csv")).trimmed().split("\r\n");
        const QStringList starts{"file,score,reason",
                                 "\"bom é.glsl\",100,",
                                 "\"utf16.txt\",100,",
                                 "\"latin1.glsl\",100,",
                                 "\"'=reversed.glsl\",0,\"Likely mistake: The comparison is reversed.",
                                 "\"broken.glsl\",0,\"answer.glsl, line 3:",
                                 "\"huge.glsl\",0,\"answer.glsl, line 1: It is longer than the limit",
                                 "\"absent.glsl\",0,\"It cannot be read"};
        QCOMPARE(rows.size(), starts.size());
        for (qsizetype i = 0; i < rows.size(); ++i)
            QCOMPARE(rows[i].left(starts[i].size()), starts[i]);
    }

    void rejectsWrongUsageBeforeGrading()
    {
        const QTemporaryDir directory;
        QCOMPARE(runGradeIn(directory, {"pcf"}).status, 2);
        QCOMPARE(runGradeIn(directory, {"pcf", "a.glsl", "-o", "a.glsl"}).status, 2);
        QVERIFY(runGradeIn(directory, {"pfc", "a.glsl"}).messages.contains("Did you mean \"pcf\""));
        const GradeRun run = runGradeIn(directory, {"pcf", "a.glsl", "-o", "absent/marks.csv"});
        QVERIFY(run.status == 1 && !run.messages.contains("1 of 1"));
    }
};

int main(int argc, char** argv)
{
    return runWithWorkers(argc, argv, [&] {
        ExerciseFileTest test;
        return QTest::qExec(&test, argc, argv);
    });
}

#include "ExerciseFileTest.moc"
