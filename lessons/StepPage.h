#pragma once

#include "lessons/Lesson.h"
#include "lessons/MarkdownRenderer.h"

namespace shadowlab {

/// A student's progress in a step's prediction or task.
struct Attempt {
    std::optional<std::size_t> chosenIndex; ///< Of the answer.
    std::size_t hintCount = 0;              ///< Of those shown.
    bool revealed = false;                  ///< The right answer or the solution is shown.
    std::optional<GoalResult> goalResult;
    bool hasIgnoredChanges = false; ///< Something was changed that the goal does not allow.
};

/// The title and the text, as one paragraph. These functions return HTML.
QString renderStepText(MarkdownRenderer& markdown, const Step& step);

/// The question and its answers. With `clickable`, each open answer links to "answer:" and its index.
QString renderPrediction(MarkdownRenderer& markdown, const Prediction& prediction, const Attempt& attempt,
                         bool clickable);

/// The description, the goal's status, and the hints and solution that `attempt` has revealed.
QString renderTask(MarkdownRenderer& markdown, const Task& task, const Attempt& attempt);

/// For lecture mode: the prediction or the task, with only the latest hint, and after the reveal only the result.
/// Empty if the step has neither.
QString renderProjectedQuestion(MarkdownRenderer& markdown, const Step& step, const Attempt& attempt);

/// Each term with its definition and its anchor.
QString renderTerms(MarkdownRenderer& markdown, const std::vector<const Term*>& terms);

/// The measurements that the step's quantities need.
MeasurementLevels findMeasurementLevels(const Step& step);

} // namespace shadowlab
