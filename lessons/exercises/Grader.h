#pragma once

#include "lessons/exercises/ImageComparator.h"

#include <mutex>

namespace shadowlab {

struct KnownErrorMatch {
    QString title;
    SourceSpan advice;
};

struct Grade {
    CompileDiagnostics diagnostics;       ///< If there are any, there are no results.
    std::vector<ComparisonResult> scenes; ///< One for each of the exercise's scenes.
    std::vector<TestResult> tests;        ///< One for each of its tests.
    std::optional<KnownErrorMatch> likelyMistake;
    QString warning; ///< Does not affect the score.
    int score = 0;   ///< 100 if it passed. Otherwise from 0, for the starter code or worse, to 90.
    QString reason;  ///< One line of plain text.

    bool passedScenes() const { return std::ranges::all_of(scenes, &ComparisonResult::passed); }
    bool passed() const
    {
        return diagnostics.empty() && passedScenes() && std::ranges::all_of(tests, &TestResult::passed);
    }
};

/// Grades answers to one exercise. Thread-safe.
class Grader {
public:
    /// Traces the ground truth. Throws InputError.
    explicit Grader(Exercise exercise);

    /// Blocks. Throws InputError, GraphicsUnavailable or Cancelled, but never because of `answer`.
    Grade grade(const QString& answer, const Progress& progress = {}) const;

    const Exercise& exercise() const { return m_exercise; }
    const std::vector<ImageComparator>& comparators() const { return m_comparators; }

private:
    /// What wrong answers are measured against. It is computed for the first one.
    struct Baseline {
        double starterAccuracy;
        std::vector<Grade> knownMistakes;
    };

    /// These two fill only the diagnostics and the results.
    Grade evaluateAnswer(const QString& answer, const Progress& progress) const;
    Grade evaluateMistake(const KnownMistake& mistake, const Progress& progress) const;
    std::vector<ComparisonResult> compareImages(const std::vector<VisibilityImage>& images) const;
    const Baseline& getBaseline(const Progress& progress) const;
    std::optional<KnownErrorMatch> findLikelyMistake(const QString& answer, const Grade& grade,
                                                     const Baseline& baseline) const;

    Exercise m_exercise;
    std::vector<ImageComparator> m_comparators;
    mutable std::mutex m_mutex;
    mutable std::optional<Baseline> m_baseline;
};

} // namespace shadowlab
