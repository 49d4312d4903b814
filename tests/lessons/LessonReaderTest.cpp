#include "lessons/LessonReader.h"
#include "lessons/Caption.h"
#include "lessons/LessonLoader.h"
#include "lessons/StepWriter.h"
#include "renderer/io/BuiltInScenes.h"
#include "renderer/io/Files.h"
#include "renderer/io/SceneWriter.h"
#include "renderer/techniques/Techniques.h"
#include "renderer/techniques/shadow_map/ShadowMapSettings.h"
#include "renderer/techniques/shadow_volume/VolumeSettings.h"
#include "tests/lessons/TemporaryLessonDirectory.h"

#include <QStringEncoder>

using namespace shadowlab;
using namespace shadowlab::test;

namespace {

QString summarizeLesson(const Lesson& lesson)
{
    QStringList parts{lesson.title};
    for (const Step& step : lesson.steps) {
        parts << step.title;
        for (const SourceSpan& source : step.listTexts())
            parts << source.text.simplified();
        if (step.task)
            parts << step.task->goal.listAllowedChanges() << step.task->goal.conditions.front().describe();
    }
    return parts.join('|') + QString::number(lesson.statesAt(2).opening.state.settings[setting::mapSize]);
}

} // namespace

class LessonReaderTest : public QObject {
    Q_OBJECT

    TemporaryLessonDirectory m_directory;

private slots:
    void readsFormat1Lesson()
    {
        const Lesson lesson = openPlaylist(FIXTURES "/format-1/lesson.md").lessons.front();
        QCOMPARE(lesson.steps.size(), 3U);
        const StepState& first = lesson.statesAt(0).opening;
        QCOMPARE(first.state.scene.objects.back().mesh().triangleCount(), 4U);
        QCOMPARE(first.state.settings[setting::mapSize], 32);
        QVERIFY(first.allowsAnyScene && first.highlightedView == View::Depth && first.panel == "report");
        QCOMPARE(first.controls.front()->key, "map.size");

        const auto& [asked, revealed] = lesson.statesAt(1);
        QCOMPARE(asked.state.technique, "map");
        QCOMPARE(asked.state.settings[setting::mapSize], 1024);
        QVERIFY(asked.state.settings[setting::mapFilter] == MapFilter::Nearest);
        QVERIFY(!asked.allowsAnyScene && !asked.highlightedView && asked.views == first.views);
        QVERIFY(asked.state.pass == PassCursor(QString("depth-map")) && revealed.state.pass == PassCursor());
        QCOMPARE(revealed.callouts.front().label, "here");
        QVERIFY(lesson.steps[1].prediction->answers[1].isCorrect);
        QCOMPARE(lesson.steps[1].prediction->answers[0].reason.text, "The cube is in the way.");

        QVERIFY(revealed.state.probe && !lesson.statesAt(2).opening.state.probe);
        QCOMPARE(lesson.steps[2].task->goal.conditions.size(), 4U);
        QCOMPARE(lesson.steps[2].task->hints.front().text, "Add texels.");
    }

    void readsFormat1Playlist()
    {
        const std::vector<Lesson> lessons = openPlaylist(FIXTURES "/format-1/playlist.md").lessons;
        QCOMPARE(lessons.size(), 4U);
        QCOMPARE(lessons[0].id, "why-shadows");
        QCOMPARE(lessons[1].title, "Every part of format 1");
        QVERIFY(lessons[2].statesAt(0).opening.state.scene.objects.back().source.model.endsWith("wedge.obj"));
        QVERIFY(lessons[3].statesAt(0).opening.state.scene.objects == builtInScene("room").scene.objects);
    }

    void acceptsEncodingsAndLineEndings()
    {
        const QString clean = readText(FIXTURES "/format-1/lesson.md");
        m_directory.write("wedge.obj", readText(FIXTURES "/format-1/wedge.obj").toUtf8());
        const auto summary = [&](const QByteArray& bytes) {
            return summarizeLesson(openPlaylist(m_directory.write("saved.md", bytes)).lessons.front());
        };
        const auto withReplaced = [&](const QString& old, const QString& changed) {
            return QString(clean).replace(old, changed).toUtf8();
        };
        const QByteArray wide = QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(clean);
        for (const QByteArray& variant :
             {withReplaced("\n", "\r\n"), withReplaced("\n", "\r"), withReplaced("\n", " \t\n"),
              withReplaced("```", "~~~"), withReplaced("- [x]", "* [X]"), withReplaced("\n  ", "\n\t"),
              withReplaced(" ", QChar(QChar::Nbsp)), clean.toUtf8().prepend("\xEF\xBB\xBF\n"), clean.trimmed().toUtf8(),
              wide})
            QCOMPARE(summary(variant), summary(clean.toUtf8()));
    }

    void reportsErrorFileAndLine_data()
    {
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* steps, const char* message) { QTest::newRow(message) << steps << message; };
        row("Only words", "line 4: There is no \"## step\"");
        row("## A\n```state\n{}\n## B\n```state\n{}\n```", "line 6: This block is never closed");
        row("## A\n```state\n{\"pass\": 1,\n\"view\" 2}\n```", "line 8: This is not valid JSON");
        row("## A\n```state\n{\"pass\": 1,\n\"veiw\": 2}\n```",
            "line 8: There is no key \"veiw\". Did you mean \"view\"");
        row("## A\n```state\n{\"pass\": 1,\n\"settings\": {\"map.size\": 1}}\n```", "line 8: settings.map.size:");
        row("## A\n```state\n{\"objects\": [{\"model\": \"gone.obj\"}]}\n```",
            "line 7: The file \"gone.obj\" is missing");
        row("## A\n```stat\n{}\n```", "line 6: There is no block named \"stat\". Did you mean \"state\"");
        row("## A\n```patch\n{\"pass\": 1}\n```", "line 6: There is no block named \"patch\". Use one of");
        row("## A\n```glsl\nx\n```\n```json\n{\"a\": 1}\n```\n```gaol\n```", "line 12: There is no block named");
        row("## A\n```glsl\nx", "line 6: This block is never closed");
        row("## A\nB\n---\n#### C\n```\n## D\n```\né\n|a|\n|-|\n|{{nope}}|", "line 15: There is no quantity");
        row("## A\n|a|\n|---|\n|b|\n```state\n{\"x\": 1}\n```", "line 10: There is no key");
        row("## A\n```reveal\n{}\n```", "line 7: A \"reveal\" block does not belong");
        row("## A\n```state\n{}\n```\nOne\n{{map.sise}}", "line 10: There is no quantity \"map.sise\"");
        row("## A\n\n[[texl]]", "line 7: There is no glossary term \"texl\". Did you mean \"Texel\"");
        row("## A\n\n$\\nope$", "line 7: Formulas have no command");
        row("## A\n### Predict\n- [x] a\n  b\n- [ ] c", "line 9: This is not an answer with its reason");
        row("## A\n### Predict\n- [x] a\n  b\n- [x] c\n  d", "line 6: A prediction needs");
        row("## A\n### Task\n```goal\nchange: camera\nwrong <= 2,5\n```", "line 9: \"2,5\" is not a number");
        row("## A\n### Task\n```goal\nchange: camera\nwrong <= 2\n```",
            "line 6: This task does not state its solution");
    }

    void reportsErrorFileAndLine()
    {
        QFETCH(QString, steps);
        QFETCH(QString, message);
        VERIFY_CONTAINS(m_directory.captureOpenError(steps), "lesson.md: " + message);
    }

    void rejectsUnsupportedFiles()
    {
        VERIFY_CONTAINS(captureError([] { parseLesson("# T\n## A"); }), "The format is not given");
        VERIFY_CONTAINS(captureError([] { parseLesson("---\nformat: 3\n---\n### New"); }), "newer ShadowLab");
        VERIFY_CONTAINS(captureError([&] { openPlaylist(m_directory.write("old.md", "format: 1\n# Caf\xE9\n## A")); }),
                        "line 2: This is not UTF-8");
        VERIFY_CONTAINS(m_directory.captureOpenError(QString("## A\n").repeated(201)), "200 steps at most");
        VERIFY_CONTAINS(m_directory.captureOpenError("## A\n" + QString(20'000, '*')), "limit of 10000 characters");
        VERIFY_CONTAINS(m_directory.captureOpenError(QString(1'000'001, 'a')), "limit of a million");
    }

    void readsCaptionAndNotesFromFormat2Only()
    {
        const QString body = "\n---\n# T\n## A\nText.\n```caption\nShort.\n```\n```notes\nAsk.\n```\n";
        const Step current = parseLesson("---\nformat: 2" + body).steps[0];
        QCOMPARE(makeCaption(current).text, "Short.");
        QCOMPARE(current.notes.text, "Ask.");
        QCOMPARE(current.text.text.trimmed(), "Text.");
        const Step old = parseLesson("---\nformat: 1" + body).steps[0];
        QCOMPARE(makeCaption(old).text, "Text.");
        VERIFY_CONTAINS(old.text.text, "```notes\nAsk.");
        VERIFY_CONTAINS(
            captureError([&] { parseLesson("---\nformat: 2" + QString(body).replace("Short", QString(400, 'a'))); }),
            "line 8: This caption is longer");
    }

    void derivesCaptionFromText()
    {
        const auto derive = [](const QString& text) { return makeCaption({.text = {text}}).text; };
        const QString longSentence = QString("Word ").repeated(40) + "end.";
        QCOMPARE(derive("One. Drag the light.\n\nTwo. " + longSentence), "One. Two.");
        QCOMPARE(derive("*One. " + longSentence + "* Two."), "*One. " + longSentence + '*');
        QCOMPARE(derive(longSentence + " So:\n\n$$x = 1$$\n\nAfter."), "So:\n\n$$x = 1$$");
        QCOMPARE(derive(""), "");
    }

    void evaluatesAnimationInALoop()
    {
        const StepState step = m_directory
                                   .open(R"(## A
```state
{"camera": {"position": [1, 2, 5], "target": [1, 0, 1]},
 "animate": [{"seconds": 2, "orbit_camera": 180}, {"seconds": 2, "advance_time": 6, "settings": {"map.size": 32}}]}
```)")
                                   .statesAt(0)
                                   .opening;
        const auto evaluate = [&](double seconds) { return evaluateAnimation(step.state, step.animation, seconds); };
        QVERIFY(evaluate(0) == step.state && evaluate(4) == step.state);
        QVERIFY(evaluate(1.9).settings == step.state.settings);
        QVERIFY(glm::distance(evaluate(3).scene.camera.position, {1, 2, -3}) < 1e-4f);
        QCOMPARE(evaluate(3).scene.time, 3.0);
        QCOMPARE(toText(evaluate(3).settings.changed().at("map.size")), "32");
    }

    void writtenStepRoundTrips()
    {
        const QString first = "## A\n```state\n{\"scene\": \"projector\", \"settings\": {\"map.size\": 64}}\n```\n";
        const Lesson lesson = m_directory.open(first);
        StepState nudged = lesson.statesAt(0).outcome;
        nudged.state.scene.camera.orbit({20, 5});
        nudged.state.settings.set(setting::mapSize, 1024);
        nudged.state.pass = QString("ambient");
        nudged.state.probe = glm::vec3(0.1f, 0, 2);
        nudged.highlightedView = View::Depth;
        QVERIFY(!writeStep(lesson, 0, nudged, lesson.directory()).contains("objects"));

        for (const StepState& expected :
             {nudged, StepState{builtInScene("cube"), {View::Mask}}, StepState{builtInScene("track")}}) {
            const Lesson longer = m_directory.open(first + writeStep(lesson, 0, expected, lesson.directory()));
            const StepState& shown = longer.statesAt(1).opening;
            QCOMPARE(toJson(shown.state, {}), toJson(expected.state, {}));
            QVERIFY(shown.state.probe == expected.state.probe);
            QVERIFY(shown.highlightedView == expected.highlightedView && shown.views == expected.views);
        }
    }

    void builtInLessonsHavePredictionsTasksAndPinnedSettings()
    {
        QVERIFY(builtInLessons().size() >= 14);
        for (const Lesson& lesson : builtInLessons()) {
            const auto has = [&](auto part) {
                return std::ranges::any_of(lesson.steps, [&](const Step& step) { return (step.*part).has_value(); });
            };
            QVERIFY2(lesson.steps.size() >= 5 && lesson.steps.size() <= 12, qPrintable(lesson.id));
            QVERIFY2(has(&Step::prediction) && has(&Step::task), qPrintable(lesson.id));
            QSet<QString> titles;
            for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
                const SceneState& state = lesson.statesAt(i).opening.state;
                const QByteArray name = lesson.steps[i].title.toUtf8();
                titles << name;
                QVERIFY2(state.technique != "map" || state.settings[setting::mapCube] != MapCube::Auto, name);
                QVERIFY2(state.technique != "volume" || state.settings[setting::volumeMethod] != VolumeMethod::Auto,
                         name);
            }
            QCOMPARE(std::size_t(titles.size()), lesson.steps.size());
        }
    }
};

int main(int argc, char** argv)
{
    return runLessonTest(argc, argv, [] { return new LessonReaderTest; });
}

#include "LessonReaderTest.moc"
