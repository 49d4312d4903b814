#include "lessons/LessonCheck.h"

#include "lessons/StepPage.h"
#include "renderer/analysis/PixelCoordinates.h"

#include <algorithm>

namespace shadowlab {
namespace {

std::vector<Array2D<Rgba>> renderPrintedViews(Renderer& renderer, const StepState& stepState)
{
    std::vector<ViewRequest> requests;
    for (const View view : stepState.listPrintedViews())
        requests.push_back({view, measurementSize});
    std::vector<Array2D<Rgba>> images;
    for (const ViewImage& image : renderer.render(stepState.state, requests, {.quality = Quality::Exact}).images)
        images.push_back(renderer.executor().read(*image.texture));
    return images;
}

QString describeGoalResult(const GoalResult& result)
{
    QStringList lines;
    for (const GoalResult::Line& line : result.lines)
        lines << line.text;
    return lines.join("; ") + '.';
}

struct StepChecker {
    Renderer& renderer;
    const Step& step;
    const StepStates& stepStates;
    std::vector<InputError>& errors;

    void checkHighlights(const StepState& stepState, const SourceSpan& location)
    {
        const Measurement measurement = takeMeasurement(renderer, stepState.state, MeasurementLevel::Frame);
        const Frame& frame = *measurement.frame;
        QStringList ids;
        for (const Pass& pass : frame.plan.passes)
            ids << pass.id;
        if (const QString* id = std::get_if<QString>(&stepState.state.pass); id && !ids.contains(*id))
            errors.push_back(location.error(QString("This frame has no pass \"%1\".").arg(*id), suggestName(*id, ids)));
        if (const int* count = std::get_if<int>(&stepState.state.pass); count && *count > ids.size())
            errors.push_back(location.error(QString("This frame has only %1 passes.").arg(ids.size())));
        if (frame.probe && frame.probe->sight != Probe::Sight::Seen)
            errors.push_back(location.error("The camera does not see the probed point."));
        for (const Callout& callout : stepState.callouts)
            if (!projectToPixel(stepState.state.scene.camera.viewpoint(measurementAspect), measurementSize,
                                callout.position))
                errors.push_back(location.error(QString("The mark \"%1\" is outside the image.").arg(callout.label)));
    }

    void checkPresentation(const StepState& stepState, const SourceSpan& location)
    {
        checkHighlights(stepState, location);
        if (stepState.showsCloseUp &&
            !(stepState.state.probe && std::ranges::contains(stepState.listPrintedViews(), View::Section)))
            errors.push_back(location.error("\"close_up\" needs a \"probe\" and the view \"section\"."));
        double start = 0;
        bool changesState = stepState.animation.empty();
        for (const Keyframe& keyframe : stepState.animation) {
            const StepState midpoint{
                evaluateAnimation(stepState.state, stepState.animation, start + keyframe.seconds / 2)};
            if (keyframe.pass || keyframe.probe)
                checkHighlights(midpoint, location);
            changesState |= midpoint.state != stepState.state;
            start += keyframe.seconds;
        }
        if (!changesState)
            errors.push_back(location.error("\"animate\" changes nothing."));
        if (step.task && !stepState.animation.empty())
            errors.push_back(location.error("A step with a task cannot have \"animate\"."));
    }

    void checkQuantities(const StepState& stepState, const std::vector<SourceSpan>& sources)
    {
        MarkdownRenderer markdown({}, takeMeasurements(renderer, stepState.state, findMeasurementLevels(step)));
        for (const SourceSpan& source : sources)
            markdown.renderBlocks(source);
        for (const SourceSpan& name : markdown.unresolvedQuantities())
            errors.push_back(name.error(QString("\"%1\" has no value in this step.").arg(name.text),
                                        "It may need a probe, or another technique."));
    }

    void checkTask(const Goal& goal)
    {
        const SourceSpan location{.line = goal.line};
        const SceneState &opening = stepStates.opening.state, &solution = stepStates.outcome.state;
        if (const GoalResult start = goal.evaluate(renderer, opening, solution); start.passed())
            errors.push_back(
                location.error("The task is passed before anything is done. " + describeGoalResult(start)));
        if (goal.applyAllowedChanges(opening, solution) != solution)
            errors.push_back(step.outcome->error("The solution changes what the goal does not let a student change."));
        else if (const GoalResult end = goal.evaluate(renderer, solution, solution); !end.passed())
            errors.push_back(step.outcome->error("The solution does not pass. " + describeGoalResult(end)));
    }

    void run()
    {
        checkPresentation(stepStates.opening, step.patch.value_or(SourceSpan{.line = step.line}));
        const std::vector<Array2D<Rgba>> before = renderPrintedViews(renderer, stepStates.opening);
        checkQuantities(stepStates.opening,
                        {step.text, step.caption, step.notes, step.task ? step.task->description : SourceSpan()});
        if (!step.outcome)
            return;
        checkPresentation(stepStates.outcome, *step.outcome);
        const std::vector<Array2D<Rgba>> after = renderPrintedViews(renderer, stepStates.outcome);
        checkQuantities(stepStates.outcome, step.listQuestionTexts());
        if (step.task)
            checkTask(step.task->goal);
        else if (std::ranges::equal(before, after, {}, &Array2D<Rgba>::cells, &Array2D<Rgba>::cells))
            errors.push_back(step.outcome->error("Revealing the answer does not change the image."));
    }
};

} // namespace

std::vector<InputError> checkLesson(Renderer& renderer, const Lesson& lesson, const Progress& progress)
{
    std::vector<InputError> errors;
    for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
        progress.report("Rendering " + lesson.title, double(i) / double(lesson.steps.size()));
        const Step& step = lesson.steps[i];
        const StepStates& stepStates = lesson.statesAt(i);
        try {
            StepChecker{renderer, step, stepStates, errors}.run();
        } catch (const InputError& error) {
            errors.push_back(error.location.startsWith("line ") ? error
                                                                : SourceSpan{.line = step.line}.error(error.message()));
        }
    }
    for (InputError& error : errors)
        error.file = lesson.path;
    return errors;
}

} // namespace shadowlab
