#include "lessons/LessonCheck.h"
#include "lessons/LessonLoader.h"
#include "renderer/io/Files.h"
#include "renderer/techniques/shadow_map/ShadowMapSettings.h"
#include "tests/lessons/TemporaryLessonDirectory.h"
#include "tests/support/RenderFixture.h"

using namespace shadowlab;
using namespace shadowlab::test;

class LessonCheckTest : public QObject {
    Q_OBJECT

    TemporaryLessonDirectory m_directory;
    RenderFixture m_fixture;

    QString collectErrors(const Lesson& lesson)
    {
        QStringList messages;
        for (const InputError& error : checkLesson(m_fixture.renderer(), lesson))
            messages << error.message();
        return messages.join('\n');
    }

    /// Its goal starts on line 12, and its solution on line 16.
    Lesson makeTask(int size, const QString& solution) const
    {
        return m_directory.open(
            QString("## A\n```state\n{\"settings\": {\"map.size\": %1}}\n```\n### Task\n- Solution: So.\n"
                    "```goal\nchange: map.size\nwrong <= 4\n```\n```solution\n%2\n```")
                .arg(size)
                .arg(solution));
    }

private slots:
    void acceptsManualExampleAndFormat1()
    {
        const QString example = readText(DOCS "/lesson-format.md").section("````markdown\n", 1).section("````", 0, 0);
        QCOMPARE(collectErrors(openPlaylist(m_directory.write("example.md", example.toUtf8())).lessons.front()), "");
        QCOMPARE(collectErrors(openPlaylist(FIXTURES "/format-1/lesson.md").lessons.front()), "");
    }

    void requiresTaskToFailInitiallyAndPassWithSolution()
    {
        const QString sharp = R"({"settings": {"map.size": 1024}})";
        QCOMPARE(collectErrors(makeTask(16, sharp)), "");
        VERIFY_CONTAINS(collectErrors(makeTask(2048, sharp)), "lesson.md: line 12: The task is passed before");
        VERIFY_CONTAINS(collectErrors(makeTask(16, R"({"settings": {"map.size": 20}})")),
                        "line 16: The solution does not pass");
        VERIFY_CONTAINS(collectErrors(makeTask(16, R"({"technique": "raytrace"})")),
                        "line 16: The solution changes what");
    }

    void validatesCloseUpAndAnimation()
    {
        const auto makeStep = [](const QString& patch) { return "## A\n```state\n" + patch + "\n```"; };
        const auto check = [&](const QString& patch) { return collectErrors(m_directory.open(makeStep(patch))); };
        QCOMPARE(check(R"({"animate": [{"seconds": 1, "orbit_light": 9, "pass": "depth-map"}]})"), "");
        VERIFY_CONTAINS(check(R"({"close_up": true})"), R"("close_up" needs a "probe")");
        VERIFY_CONTAINS(check(R"({"animate": [{"seconds": 1}]})"), "changes nothing");
        VERIFY_CONTAINS(check(R"({"animate": [{"seconds": 1, "pass": "sides"}]})"), R"(no pass "sides")");
        for (const auto& [keyframe, expected] : {std::pair(R"({"seconds": 0})", "seconds"),
                                                 {R"({"seconds": 1, "orbit_ligth": 9})", "orbit_light"},
                                                 {R"({"seconds": 1, "settings": {"map.size": -1}})", "map.size"}})
            VERIFY_CONTAINS(m_directory.captureOpenError(makeStep(QString(R"({"animate": [%1]})").arg(keyframe))),
                            expected);
    }

    void goalIgnoresDisallowedChanges()
    {
        const Lesson lesson = makeTask(16, "{}");
        const Goal& goal = lesson.steps[0].task->goal;
        const SceneState& opening = lesson.statesAt(0).opening.state;
        SceneState attempt = opening;
        attempt.technique = "raytrace";
        attempt.scene.camera.target = {0, 500, 0};
        QVERIFY(!goal.evaluate(m_fixture.renderer(), goal.applyAllowedChanges(opening, attempt), opening).passed());
        attempt.settings.set(setting::mapSize, 900);
        QVERIFY(goal.evaluate(m_fixture.renderer(), goal.applyAllowedChanges(opening, attempt), opening).passed());
    }

    void reportsErrorsOfEveryStep()
    {
        const QString errors = collectErrors(m_directory.open(
            "## A\n```state\n{\"pass\": \"compar\"}\n```\n"
            "## B\n{{probe.range}}\n"
            "## C\n```state\n{\"probe\": [0, 5, 0], \"marks\": [{\"at\": [900, 0, 0], \"label\": \"far\"}]}\n```\n"
            "## D\n### Predict\n- [x] a\n  b\n- [ ] c\n  d\n```reveal\n{\"panel\": \"passes\"}\n```"));
        for (const char* error : {"line 7: This frame has no pass \"compar\". Did you mean \"compare\"?",
                                  "line 10: \"probe.range\" has no value", "line 13: The camera does not see",
                                  "line 13: The mark \"far\" is outside", "line 22: Revealing the answer does not"})
            VERIFY_CONTAINS(errors, error);
    }

    void measurementDoesNotAffectViews()
    {
        SceneState state = findLesson("shadow-mapping").statesAt(0).opening.state, other = state;
        other.scene.lights[0].turn(90);
        const Array2D<Rgba> before = m_fixture.renderImage(state);
        const Measurement measurement = takeMeasurement(m_fixture.renderer(), other, MeasurementLevel::Timing, &state);
        QVERIFY(measurement.metrics->difference > 0.05 && measurement.metrics->milliseconds.has_value());
        QCOMPARE(countDifferentPixels(m_fixture.renderImage(state), before), 0);
    }

    void slabsDifferOnlyInTheirShadows()
    {
        const Lesson& lesson = findLesson("why-shadows");
        const auto differing = [&](const StepState& one, const StepState& other) {
            return countDifferentPixels(m_fixture.renderImage(one.state), m_fixture.renderImage(other.state), 2);
        };
        QVERIFY(lesson.statesAt(2).opening.state.scene.objects != lesson.statesAt(3).opening.state.scene.objects);
        QVERIFY(differing(lesson.statesAt(2).opening, lesson.statesAt(3).opening) < 5);
        QVERIFY(differing(lesson.statesAt(1).outcome, lesson.statesAt(3).outcome) > 500);
    }
};

int main(int argc, char** argv)
{
    return runLessonTest(argc, argv, [] { return new LessonCheckTest; });
}

#include "LessonCheckTest.moc"
