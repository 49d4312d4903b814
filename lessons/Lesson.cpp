#include "lessons/Lesson.h"

#include <QFileInfo>

namespace shadowlab {

std::vector<SourceSpan> Step::listTexts() const
{
    std::vector<SourceSpan> texts{text, caption, notes};
    texts.append_range(listQuestionTexts());
    return texts;
}

std::vector<SourceSpan> Step::listQuestionTexts() const
{
    std::vector<SourceSpan> texts;
    if (prediction) {
        texts.push_back(prediction->question);
        for (const Answer& answer : prediction->answers)
            texts.insert(texts.end(), {answer.text, answer.reason});
    }
    if (task) {
        texts.insert(texts.end(), {task->description, task->solution});
        texts.append_range(task->hints);
    }
    return texts;
}

QString Lesson::directory() const
{
    return QFileInfo(path).path();
}

std::vector<View> StepState::listPrintedViews() const
{
    std::vector<View> shown = views.empty() ? std::vector{View::Camera} : views;
    if (highlightedView && !std::ranges::contains(shown, *highlightedView))
        shown.push_back(*highlightedView);
    return shown;
}

std::vector<View> StepState::listPresentedViews() const
{
    return views.empty() && highlightedView ? std::vector{*highlightedView} : listPrintedViews();
}

StepState StepState::withScene(const Scene& scene) const
{
    StepState result = *this;
    result.state.scene = scene;
    result.state.probe.reset();
    result.state.overview.reset();
    result.callouts.clear();
    for (Keyframe& keyframe : result.animation)
        keyframe.probe.reset();
    return result;
}

} // namespace shadowlab
