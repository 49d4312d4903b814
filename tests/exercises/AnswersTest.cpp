#include "lessons/exercises/BatchGrading.h"
#include "lessons/exercises/ExerciseReader.h"
#include "lessons/exercises/NumericTest.h"
#include "renderer/gl/HeadlessContext.h"
#include "renderer/gl/Program.h"
#include "renderer/io/BuiltInScenes.h"
#include "renderer/io/Files.h"
#include "tests/exercises/SampleAnswers.h"

#include <QTemporaryDir>
#include <QTest>

using namespace shadowlab;
using namespace shadowlab::test;

/// Simulates a driver that crashes.
constexpr const char* crashVariable = "ANSWERS_TEST_CRASH";

constexpr quint32 seedCount = 4;

static std::vector<GradeRow> gradeAnswers(const Grader& grader, const QStringList& answers)
{
    const QTemporaryDir directory;
    QStringList files;
    for (const QString& answer : answers)
        writeFile(files.emplace_back(directory.filePath(QString::number(files.size()))), answer.toUtf8());
    return gradeFiles(grader, files, [](const GradeRow&) {});
}

class AnswersTest : public QObject {
    Q_OBJECT

private slots:
    void gradesSampleAnswers_data()
    {
        QTest::addColumn<QString>("id");
        for (const BuiltInExercise& exercise : builtInExercises())
            QTest::newRow(qPrintable(exercise.id)) << exercise.id;
        QCOMPARE(builtInExercises().size(), 8U);
    }

    void gradesSampleAnswers()
    {
        QFETCH(QString, id);
        const Grader grader(openExercise(id));
        const SampleAnswers samples = getSampleAnswers(id);
        QStringList answers = samples.right;
        for (const WrongSample& sample : samples.wrong)
            answers << sample.code;
        const std::vector<GradeRow> rows = gradeAnswers(grader, answers << grader.exercise().starterCode);

        auto row = rows.begin();
        for (const QString& code : samples.right) {
            QVERIFY2(row->score == 100, qPrintable(code + row->reason));
            ++row;
        }
        for (const auto& [code, expectedReason] : samples.wrong) {
            QVERIFY2(row->score <= 90 && row->reason.contains(expectedReason), qPrintable(code + row->reason));
            ++row;
        }
        QCOMPARE(row->score, 0);
    }

    void rightAnswersPassWithEverySeed()
    {
        const HeadlessContext context;
        for (const BuiltInExercise& builtIn : builtInExercises()) {
            const Exercise exercise = openExercise(builtIn.id);
            if (exercise.isStateScript())
                continue;
            const QString answer = exercise.assembleCode(getSampleAnswers(builtIn.id).right.last()).at("answer.glsl");
            for (const ExerciseTest& test : exercise.tests)
                for (quint32 seed = 0; seed < seedCount; ++seed)
                    QCOMPARE(runNumericTest(test.code, answer, seed).failure, "");
        }
    }

    void scoreFallsWithTheError()
    {
        const Grader grader(openExercise("pcf"));
        const QString right = getSampleAnswers("pcf").right[0];
        const auto divideBy = [&](const char* divisor) { return QString(right).replace("9.0", divisor); };
        const std::vector<GradeRow> rows = gradeAnswers(
            grader, {divideBy("10.0"), divideBy("10.0") + "// Again", divideBy("16.0"), divideBy("81.0"), ""});
        QVERIFY(rows[0].score == rows[1].score && rows[0].reason == rows[1].reason);
        QVERIFY(rows[0].score > 60 && rows[0].score > rows[2].score && rows[2].score > rows[3].score);
        QCOMPARE(rows[4].score, 0);
    }

    void namesPastedCharacters()
    {
        const Grader grader(openExercise("extrusion"));
        const QString answer = "// \u2014\nvec4 extrude(vec3 p, vec4 l) { return vec4(p * l.w %1 l.xyz, 0); }";
        QVERIFY(grader.grade(answer.arg("\u2212")).reason.startsWith("answer.glsl, line 2: U+2212 (minus sign)"));
        QVERIFY(grader.grade(answer.arg("\u2013")).reason.startsWith("answer.glsl, line 2: U+2013"));
        const Grade grade = grader.grade(answer.arg("-\u00a0"));
        QVERIFY(grade.score == 100 && grade.reason.contains("Line 2 has U+00A0 (no-break space)"));
    }

    void locatesCompileErrors_data()
    {
        QTest::addColumn<QString>("line");
        QTest::newRow("semantic") << "float x = undeclared;";
        QTest::newRow("syntax") << "float x = = 1.0;";
        QTest::newRow("preprocessor") << "#error stop";
    }

    void locatesCompileErrors()
    {
        QFETCH(QString, line);
        const HeadlessContext context;
        try {
            const Program program({"a.vert", "a.frag"},
                                  {{"a.vert", "void main() { gl_Position = vec4(0); }"},
                                   {"a.frag", "#include \"b.glsl\"\nvoid main() {}"},
                                   {"b.glsl", "/* two\nlines */\n#if 0\n#include \"c.glsl\"\n#endif\n" + line},
                                   {"c.glsl", "\n\n\n"}});
            QFAIL("It compiled.");
        } catch (const ShaderError& error) {
            QCOMPARE(parseDriverLog(error)[0].toString().section(':', 0, 0), "b.glsl, line 6");
        }
    }

    void parsesDriverLogs_data()
    {
        QTest::addColumn<QString>("log");
        QTest::newRow("Mesa") << "2:9(1): warning: odd\n2:10(5): error: bad\n";
        QTest::newRow("Mesa, semantic error") << "0:10(5): error: bad\n";
        QTest::newRow("NVIDIA") << "2(9) : warning C7011: odd\n2(10) : error C1008: bad\n";
        QTest::newRow("NVIDIA, fatal") << "2(10) : fatal error C9999: bad\n";
        QTest::newRow("AMD") << "Fragment shader failed to compile with the following errors:\n"
                                "ERROR: 2:10: error(#143) bad\nERROR: error(#273) 1 compilation errors.\n";
        QTest::newRow("AMD, glslang") << "ERROR: 2:10: bad\nERROR: 2:10: '' : compilation terminated \n";
        QTest::newRow("Intel") << "ERROR: 2:10: bad \r\n\r\n";
        QTest::newRow("Apple") << "WARNING: 0:2: odd\nERROR: 0:10: bad\n";
    }

    void parsesDriverLogs()
    {
        QFETCH(QString, log);
        const ShaderSource source =
            ShaderSource::assemble("a.frag", {}, {{"a.frag", "\n#include \"b.glsl\"\n"}, {"b.glsl", QString(6, '\n')}});
        QVERIFY(source.text.contains("#line 4 2\n"));
        QVERIFY(parseDriverLog({{}, source, log}) == CompileDiagnostics({{"b.glsl", 7, "bad"}}));
    }

    void stopsAnInfiniteLoop()
    {
        const QString endless = "out vec4 picture;\nvoid main() { float x = gl_FragCoord.x;\n"
                                "while (x > -2.0) x = sin(x + gl_FragCoord.y);\npicture = vec4(x); }";
        const ValidationResult result = validateShaders({.cases = {{builtInScene("teapot"), {{"map.frag", endless}}}},
                                                         .size = {2048, 2048},
                                                         .timeout = std::chrono::seconds(1)});
        QCOMPARE(result.diagnostics.size(), 1U);
        QVERIFY2(result.diagnostics[0].message.contains("was stopped"), qPrintable(result.diagnostics[0].message));
    }

    void namesAUniformOfTheWrongType()
    {
        const QString wrongType = "uniform float clipFromWorld;\nvoid main() { gl_Position = vec4(clipFromWorld); }";
        const ValidationResult result =
            validateShaders({{{builtInScene("cube"), {{"volume.vert", wrongType}}}}, {32, 32}});
        QCOMPARE(result.diagnostics.size(), 1U);
        QVERIFY2(result.diagnostics[0].message.contains("clipFromWorld"), qPrintable(result.diagnostics[0].message));
    }

    void survivesADriverCrash()
    {
        const Grader grader(openExercise("extrusion"));
        const QString right = getSampleAnswers("extrusion").right[0];
        qputenv(crashVariable, "1");
        const Grade crashed = grader.grade(right);
        qunsetenv(crashVariable);
        QVERIFY(crashed.score == 0 && crashed.reason.contains("crashed"));
        QVERIFY(grader.grade(right).passed());
    }
};

int main(int argc, char** argv)
{
    if (qEnvironmentVariableIsSet(crashVariable))
        std::abort();
    return runWithWorkers(argc, argv, [&] {
        AnswersTest test;
        return QTest::qExec(&test, argc, argv);
    });
}

#include "AnswersTest.moc"
