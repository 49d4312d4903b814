#include "lessons/exercises/Grader.h"

#include "lessons/exercises/StateScript.h"
#include "renderer/techniques/Techniques.h"

#include <QCryptographicHash>
#include <QRegularExpression>
#include <QtEndian>

namespace shadowlab {
namespace {

constexpr double maxFailingScore = 90, minErrorSimilarity = 0.6;

/// Changing the code changes its test inputs, so it cannot be fitted to them, yet one answer always gets one score.
quint32 computeSeed(const QString& code)
{
    const QByteArray tokens = stripComments(code).simplified().remove(' ').toUtf8();
    return qFromLittleEndian<quint32>(QCryptographicHash::hash(tokens, QCryptographicHash::Sha256).constData());
}

/// From 0 to 1: the mean accuracy of the scenes times that of the tests.
double computeAccuracy(const Grade& grade)
{
    const auto computeMean = [](const auto& results) {
        double errorSum = 0;
        for (const auto& result : results)
            errorSum += 1 - result.accuracy;
        return 1 - errorSum / std::max(double(results.size()), 1.0);
    };
    return grade.diagnostics.empty() ? computeMean(grade.scenes) * computeMean(grade.tests) : 0;
}

QString toPlainText(const SourceSpan& markdown)
{
    static const QRegularExpression markup(R"([`$\\]|\*\*|\[\[|\]\])");
    return QString(markdown.text).remove(markup);
}

QString formatReason(const Exercise& exercise, const Grade& grade)
{
    if (!grade.diagnostics.empty())
        return grade.diagnostics.front().toString();
    QStringList sentences;
    if (grade.passed())
        sentences << QString("Right in all %1 scenes").arg(grade.scenes.size()) +
                         (grade.tests.empty() ? "." : QString(" and %1 tests.").arg(grade.tests.size()));
    if (grade.likelyMistake)
        sentences << "Likely mistake: " + grade.likelyMistake->title + '.' << toPlainText(grade.likelyMistake->advice);
    if (const auto failed = std::ranges::find(grade.tests, false, &TestResult::passed); failed != grade.tests.end()) {
        const ExerciseTest& test = exercise.tests[failed - grade.tests.begin()];
        sentences << QString("Fails the test \"%1\": %2.").arg(test.title, failed->failure);
        if (!grade.likelyMistake || exercise.isStateScript())
            sentences << toPlainText(test.advice);
    }
    if (const auto failed = std::ranges::find(grade.scenes, false, &ComparisonResult::passed);
        failed != grade.scenes.end())
        sentences << QString("Wrong in %1 of %2 scenes. %3: %4.")
                         .arg(std::ranges::count(grade.scenes, false, &ComparisonResult::passed))
                         .arg(grade.scenes.size())
                         .arg(exercise.scenes[failed - grade.scenes.begin()].title, failed->summary);
    return (sentences << grade.warning).join(' ').simplified();
}

} // namespace

Grader::Grader(Exercise exercise) : m_exercise(std::move(exercise))
{
    RayTracer tracer;
    for (const TestScene& scene : m_exercise.scenes)
        m_comparators.emplace_back(scene, tracer);
}

std::vector<ComparisonResult> Grader::compareImages(const std::vector<VisibilityImage>& images) const
{
    return {std::from_range, std::views::zip_transform(&ImageComparator::compare, m_comparators, images)};
}

Grade Grader::evaluateAnswer(const QString& answer, const Progress& progress) const
try {
    const ShaderOverrides code = m_exercise.assembleCode(answer);
    ShaderValidationRun run{.size = gradingSize, .seed = computeSeed(code.at(m_exercise.answerFile()))};
    for (const TestScene& scene : m_exercise.scenes)
        run.cases.push_back({scene.state, code});
    if (!m_exercise.isStateScript())
        for (const ExerciseTest& test : m_exercise.tests)
            run.numericTests << test.code;
    ValidationResult result = validateShaders(run, progress);
    if (!result.diagnostics.empty())
        return {.diagnostics = m_exercise.translateDiagnostics(result.diagnostics)};
    if (m_exercise.isStateScript())
        for (const ExerciseTest& test : m_exercise.tests)
            result.tests.push_back(runStateTest(test.code, code));
    return {.scenes = compareImages(result.images), .tests = result.tests};
} catch (const CompileDiagnostic& diagnostic) {
    return {.diagnostics = {diagnostic}};
}

Grade Grader::evaluateMistake(const KnownMistake& mistake, const Progress& progress) const
{
    if (mistake.mistakeId.isEmpty())
        return evaluateAnswer(mistake.code, progress);
    ShaderValidationRun run{.size = gradingSize};
    for (const TestScene& scene : m_exercise.scenes)
        run.cases.emplace_back(scene.state).state.settings.set(setting::mistake, mistake.mistakeId);
    const ValidationResult result = validateShaders(run, progress);
    return {result.diagnostics, compareImages(result.images)};
}

const Grader::Baseline& Grader::getBaseline(const Progress& progress) const
{
    const std::scoped_lock lock(m_mutex);
    if (m_baseline)
        return *m_baseline;
    const Grade starter = evaluateAnswer(m_exercise.starterCode, progress);
    Baseline baseline{starter.passed() ? 0 : computeAccuracy(starter)};
    for (const KnownMistake& mistake : m_exercise.knownMistakes) {
        const Grade& grade = baseline.knownMistakes.emplace_back(evaluateMistake(mistake, progress));
        if (!grade.diagnostics.empty())
            throw InputError{m_exercise.id, "Mistake: " + mistake.title, grade.diagnostics.front().toString()};
    }
    return m_baseline.emplace(std::move(baseline));
}

std::optional<KnownErrorMatch> Grader::findLikelyMistake(const QString& answer, const Grade& grade,
                                                         const Baseline& baseline) const
{
    if (grade.passedScenes())
        return std::nullopt;
    // Many mistakes give a uniform image, so that identifies none of them.
    const std::optional<int> constant = grade.scenes.front().constantVisibility;
    if (constant &&
        std::ranges::count(grade.scenes, constant, &ComparisonResult::constantVisibility) == std::ssize(grade.scenes)) {
        static const QRegularExpression unsetUniform(R"(\buniform\b[^=;]*;)");
        if (stripComments(answer).contains(unsetUniform))
            return KnownErrorMatch{"A uniform is never set",
                                   {"The answer's own uniforms are zero. Use the function's parameters."}};
        return KnownErrorMatch{constant == 255 ? "No shadow at all"
                               : constant == 0 ? "Shadow everywhere"
                                               : "Partial light everywhere",
                               {"Every point gets the same light, wherever it is."}};
    }

    double bestSimilarity = minErrorSimilarity;
    std::optional<KnownErrorMatch> match;
    if (std::ranges::all_of(grade.scenes, [](const ComparisonResult& scene) { return scene.contrast < -0.5; }))
        match = {"Light and shadow are inverted", {"A visibility of 1 means lit, and 0 means in shadow."}};
    const auto failedTestIndex = std::ranges::find(grade.tests, false, &TestResult::passed) - grade.tests.begin();
    for (const auto& [mistake, known] : std::views::zip(m_exercise.knownMistakes, baseline.knownMistakes)) {
        // Clamping makes different errors look alike. A mistake that passes the failed test is not the answer's.
        if (failedTestIndex < std::ssize(known.tests) && known.tests[failedTestIndex].passed())
            continue;
        if (const double similarity = computeErrorSimilarity(grade.scenes, known.scenes); similarity > bestSimilarity) {
            bestSimilarity = similarity;
            match = {mistake.title, mistake.advice};
        }
    }
    return match;
}

Grade Grader::grade(const QString& answer, const Progress& progress) const
{
    Grade grade = evaluateAnswer(answer, progress);
    grade.warning = describeNoBreakSpace(answer);
    if (grade.passed()) {
        grade.score = 100;
    } else if (grade.diagnostics.empty()) {
        const Baseline& baseline = getBaseline(progress);
        const double gain = computeAccuracy(grade) - baseline.starterAccuracy;
        grade.score = gain > 0 ? int(std::lround(maxFailingScore * gain / (1 - baseline.starterAccuracy))) : 0;
        grade.likelyMistake = findLikelyMistake(answer, grade, baseline);
    }
    grade.reason = formatReason(m_exercise, grade);
    return grade;
}

} // namespace shadowlab
