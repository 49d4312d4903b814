#pragma once

#include "lessons/Animation.h"
#include "lessons/Callouts.h"
#include "lessons/Goal.h"
#include "renderer/core/Lazy.h"
#include "renderer/scene/SceneState.h"
#include "renderer/views/View.h"

namespace shadowlab {

struct Answer {
    SourceSpan text;
    SourceSpan reason;
    bool isCorrect = false;
};

/// A question that the student answers before the image reveals the result.
struct Prediction {
    SourceSpan question;
    std::vector<Answer> answers;
};

struct Task {
    SourceSpan description;
    Goal goal;
    std::vector<SourceSpan> hints;
    SourceSpan solution;
};

/// May have a prediction or a task, but not both.
struct Step {
    QString title;
    int line = 0;
    SourceSpan text;
    std::optional<SourceSpan> patch; ///< JSON, applied to the previous step's outcome.
    std::optional<Prediction> prediction;
    std::optional<Task> task;
    std::optional<SourceSpan> outcome; ///< JSON, applied when the prediction is revealed or the task is solved.
    SourceSpan caption, notes;         ///< For lecture mode and the presenter view. Either may be empty.

    /// Every text of the step.
    std::vector<SourceSpan> listTexts() const;
    /// The texts of the prediction or the task.
    std::vector<SourceSpan> listQuestionTexts() const;
};

/// What a step displays.
struct StepState {
    SceneState state;
    std::vector<View> views;     ///< Side by side. With none, the standard five.
    bool allowsAnyScene = false; ///< The student's scene may replace the step's.

    // What the step highlights.
    std::optional<View> highlightedView;
    std::vector<Callout> callouts;
    std::vector<const SettingInfo*> controls;
    QString panel;
    bool hidesLights = false;  ///< Hides their icons and coordinates, which would reveal an answer.
    bool showsCloseUp = false; ///< The cross-section is magnified about the probe.
    bool isThumbnail = false;  ///< The course overview shows this state for the lesson.
    Animation animation;

    /// The view that shows the callouts.
    View calloutView() const
    {
        return highlightedView && isFromCamera(*highlightedView) ? *highlightedView : View::Camera;
    }
    /// `views`, or else the camera view, plus the highlighted view.
    std::vector<View> listPrintedViews() const;
    /// The views of lecture mode: as listPrintedViews(), but without `views` only the highlighted one.
    std::vector<View> listPresentedViews() const;
    /// Drops the probe and the callouts, whose positions belong to the old scene.
    StepState withScene(const Scene& scene) const;
};

struct StepStates {
    StepState opening;
    StepState outcome; ///< After the reveal or the solution. The next step starts from it.
};

/// One Markdown file, as docs/lesson-format.md describes it.
struct Lesson {
    QString id; ///< A built-in lesson's name, or else the same as `path`.
    QString path;
    QString title;
    std::optional<SourceSpan> pinnedSettings; ///< JSON, applied again after each change of scene.
    std::vector<Step> steps;
    SharedLazy<std::vector<StepStates>> stepStates; ///< One for each step.

    bool isBuiltIn() const { return path.startsWith(":/"); }
    QString directory() const;
    const StepStates& statesAt(std::size_t step) const { return stepStates->get()[step]; }
};

struct Playlist {
    QString path; ///< Of the playlist or the single lesson that was opened. Empty for the built-in course.
    std::vector<Lesson> lessons;
};

} // namespace shadowlab
