#include "widgets/course/TaskEvaluator.h"

#include "widgets/core/ErrorCapture.h"

#include <ranges>

namespace shadowlab {
namespace {

/// Whether the technique, settings, lights or objects differ.
bool differsBeyondCamera(const SceneState& a, const SceneState& b)
{
    return a.technique != b.technique || a.settings != b.settings || a.scene.lights != b.scene.lights ||
           a.scene.objects != b.scene.objects;
}

/// The size at which the technique ran for the frame's views.
glm::ivec2 findCameraImageSize(const Frame& frame)
{
    if (const ViewImage* camera = frame.findViewImage(View::Camera))
        return camera->texture->size;
    for (const ViewImage& image : frame.images)
        if (isFromCamera(image.view) && image.sourceTechnique.isEmpty() && image.texels.x > 0)
            return image.texels;
    return {1280, 720};
}

/// A goal's bounds are validated at `measurementSize`. Where the solution misses one at `size`, it is shifted by the
/// change in the solution's value, so that the task can be solved in any window.
Goal calibrateGoal(Renderer& renderer, Goal goal, const SceneState& solution, glm::ivec2 size)
{
    if (goal.evaluate(renderer, solution, solution, size).passed())
        return goal;
    const Measurement reference = takeMeasurement(renderer, solution, MeasurementLevel::Image, &solution),
                      actual = takeMeasurement(renderer, solution, MeasurementLevel::Image, &solution, size);
    for (Condition& condition : goal.conditions) {
        const Value referenceValue = condition.quantity->evaluate(reference),
                    actualValue = condition.quantity->evaluate(actual);
        auto* bound = std::get_if<double>(&condition.expected);
        const auto *from = std::get_if<double>(&referenceValue), *to = std::get_if<double>(&actualValue);
        if (bound && from && to && condition.isSatisfiedBy(referenceValue) && !condition.isSatisfiedBy(actualValue))
            *bound = *to + (*bound - *from);
    }
    return goal;
}

/// The inputs and outputs of one evaluation on the render thread.
struct Evaluation {
    SceneState state;
    MeasurementLevels levels;
    glm::ivec2 size;
    std::optional<Goal> goal;
    bool isCalibrated = false;
    SceneState counted, solution;

    Measurements measurements;
    std::optional<GoalResult> result;

    void run(Renderer& renderer)
    {
        measurements = takeMeasurements(renderer, state, levels, size);
        if (!goal)
            return;
        if (!isCalibrated)
            goal = calibrateGoal(renderer, *goal, solution, size);
        result = goal->evaluate(renderer, counted, solution, size);
        // These values are then not those of the image on the screen.
        if (differsBeyondCamera(state, counted) || state.scene != counted.scene || state.pass != counted.pass)
            for (GoalResult::Line& line : result->lines)
                line.text += ", ignoring your other changes";
    }
};

} // namespace

TaskEvaluator::TaskEvaluator(Session& session, RenderThread& renderThread, LessonPlayer& player)
    : m_session(session), m_renderThread(renderThread), m_player(player)
{
    connect(&player, &LessonPlayer::stepApplied, this, &TaskEvaluator::resetForStep);
    connect(&session.document, &Document::stateChanged, this, &TaskEvaluator::scheduleEvaluation);
    connect(&session.latestFrame, &LatestFrame::changed, this, [this] {
        const glm::ivec2 size = m_session.frame() ? findCameraImageSize(*m_session.frame()) : m_size;
        if (std::exchange(m_size, size) != size) {
            m_calibratedGoal.reset();
            scheduleEvaluation();
        }
        if (m_usesFrameQuantities || !m_measurements.empty())
            emit measurementsChanged();
    });
}

void TaskEvaluator::resetForStep()
{
    ++m_stepSerial;
    m_measurements.clear();
    m_calibratedGoal.reset();
    m_levels = m_player.isActive() ? findMeasurementLevels(m_player.current()) : MeasurementLevels();
    m_usesFrameQuantities = m_levels.contains({});
    if (m_usesFrameQuantities && m_levels[{}] == MeasurementLevel::Frame)
        m_levels.erase(QString());
    scheduleEvaluation();
}

void TaskEvaluator::scheduleEvaluation()
{
    if (m_player.isActive() && (m_player.current().task || !m_levels.empty()))
        m_debounceTimer.start();
    else
        m_debounceTimer.stop();
}

Measurements TaskEvaluator::measurements() const
{
    // Frame-level quantities come from the displayed frame, so that they equal the panels' values.
    Measurements merged = m_measurements;
    const std::shared_ptr<const Frame>& frame = merged[{}].frame = m_session.frame();
    // Timings come from the comparison if it has them, since a second run would differ from its labels.
    for (Measurement& measurement : merged | std::views::values) {
        if (!frame || !measurement.metrics)
            continue;
        const SceneState& measured = measurement.frame->state;
        const auto result = std::ranges::find_if(frame->variants, [&](const VariantResult& compared) {
            return compared.variant.technique == measured.technique && compared.variant.settings == measured.settings;
        });
        if (result == frame->variants.end())
            continue;
        ImageMetrics metrics = *measurement.metrics;
        metrics.milliseconds = result->milliseconds;
        measurement.metrics = std::make_shared<const ImageMetrics>(std::move(metrics));
    }
    return merged;
}

void TaskEvaluator::evaluate()
{
    if (std::exchange(m_isEvaluating, true))
        return m_debounceTimer.start();
    const auto evaluation = std::make_shared<Evaluation>(Evaluation{m_session.state(), m_levels, m_size});
    if (const std::optional<Task>& task = m_player.current().task) {
        evaluation->goal = m_calibratedGoal.value_or(task->goal);
        evaluation->isCalibrated = m_calibratedGoal.has_value();
        evaluation->counted = task->goal.applyAllowedChanges(m_player.stepStates().opening.state, evaluation->state);
        evaluation->solution = m_player.stepStates().outcome.state;
    }
    const auto deliver = [this, evaluation, stepSerial = m_stepSerial](const QString& error) {
        m_isEvaluating = false;
        if (stepSerial != m_stepSerial || evaluation->size != m_size)
            return;
        m_measurements = evaluation->measurements;
        if (!error.isEmpty())
            m_session.document.notify({Notification::Kind::Error, error});
        if (evaluation->result) {
            m_calibratedGoal = evaluation->goal;
            m_player.setGoalResult(*evaluation->result, differsBeyondCamera(evaluation->state, evaluation->counted));
        }
        emit measurementsChanged();
    };
    m_renderThread.post(*this, [evaluation, deliver](Renderer& renderer) {
        return [deliver, error = captureError([&] { evaluation->run(renderer); })] { deliver(error); };
    });
}

} // namespace shadowlab
