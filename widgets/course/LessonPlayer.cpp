#include "widgets/course/LessonPlayer.h"
#include "lessons/LessonLoader.h"

#include <QScopedValueRollback>

#include <algorithm>

namespace shadowlab {
namespace {

template <class List, class Key>
std::optional<std::size_t> findIndex(const List& list, const QString& value, Key key)
{
    const auto found = std::ranges::find(list, value, key);
    return found == list.end() ? std::nullopt : std::optional<std::size_t>(found - list.begin());
}

QString makeLayoutName(const std::vector<View>& views)
{
    return views.empty() ? "standard" : getViewIds(views).join(',');
}

} // namespace

LessonPlayer::LessonPlayer(Session& session, std::function<bool()> confirmDiscard)
    : m_session(session), m_confirmDiscard(std::move(confirmDiscard)), m_playlist{.lessons = builtInLessons()},
      m_cameraTransition(session.document)
{
    connect(&session.document, &Document::replaced, this, &LessonPlayer::handleDocumentReplaced);
    connect(&session.document, &Document::revisionChanged, this, &LessonPlayer::rememberUserScene);
    connect(&m_stepAnimator, &StepAnimator::playingChanged, this, &LessonPlayer::changed);
}

void LessonPlayer::setAnimating(bool isAnimating)
{
    m_stepAnimator.play(isAnimating && m_isActive ? stepState().animation : Animation());
}

void LessonPlayer::setAutoplay(bool isEnabled)
{
    m_isAutoplayEnabled = isEnabled;
    setAnimating(isEnabled);
}

void LessonPlayer::rememberUserScene()
{
    if (m_session.document.source().isUserFile() && !m_session.document.hasUnsavedWork())
        m_userScene = {m_session.document.stateToSave(), m_session.document.source()};
}

void LessonPlayer::handleDocumentReplaced()
{
    if (m_isApplyingStep)
        return;
    m_isActive = false;
    m_stepAnimator.stop();
    m_userScene.reset();
    if (m_session.document.source().isUserFile()) {
        rememberUserScene();
        restoreStandardViews();
    }
    emit stepApplied();
    emit changed();
}

void LessonPlayer::restoreStandardViews()
{
    if (!std::exchange(m_views, {}).empty())
        emit m_session.views.layoutRequested(makeLayoutName({}));
}

bool LessonPlayer::applyStep(const Lesson& lesson, const StepPosition& position)
{
    StepStates stepStates = lesson.statesAt(position.step);
    const StepState& stepState = position.revealed ? stepStates.outcome : stepStates.opening;
    const QScopedValueRollback guard(m_isApplyingStep, true);
    const bool isUserSceneOpen = m_session.document.source().isUserFile();
    const bool useUserScene = stepStates.opening.allowsAnyScene && m_useUserScene && (m_userScene || isUserSceneOpen);
    if (!useUserScene || !isUserSceneOpen) {
        if (!m_confirmDiscard())
            return false;
        rememberUserScene();
        if (useUserScene)
            m_session.document.replace(m_userScene->state, m_userScene->source);
        else
            m_session.document.replace(stepState.state, {DocumentSource::Kind::Lesson, lesson.title});
    }
    if (useUserScene) {
        const Scene& scene = m_session.state().scene;
        stepStates = {stepStates.opening.withScene(scene), stepStates.outcome.withScene(scene)};
        m_session.document.applyLessonOverride(stepState.state);
    }
    m_stepStates = stepStates;
    return true;
}

void LessonPlayer::goTo(const Playlist& playlist, const StepPosition& position, Attempt attempt)
{
    m_cameraTransition.stop();
    m_stepAnimator.stop();
    // Asking about unsaved work runs the event loop, in which the playlist may be reloaded.
    Playlist playlistCopy = playlist;
    if (applyStep(playlistCopy.lessons[position.lesson], position)) {
        m_playlist = std::move(playlistCopy);
        m_lesson = position.lesson;
        m_step = position.step;
        m_attempt = std::move(attempt);
        m_attempt.revealed = position.revealed;
        m_isActive = true;
        announceStep();
    }
    emit changed();
}

void LessonPlayer::announceStep()
{
    if (std::exchange(m_views, stepState().views) != stepState().views)
        emit m_session.views.layoutRequested(makeLayoutName(m_views));
    m_session.selection.setHighlightedView(stepState().highlightedView);
    emit stepApplied();
    setAnimating(m_isAutoplayEnabled);
}

void LessonPlayer::transitionTo(const StepPosition& position, const Attempt& attempt)
{
    const Scene before = m_session.state().scene;
    goTo(m_playlist, position, attempt);
    if (m_session.state().scene.objects == before.objects)
        m_cameraTransition.from(before.camera);
}

void LessonPlayer::start(const Playlist& playlist, std::size_t lesson, std::size_t step)
{
    goTo(playlist, {lesson, step});
}

void LessonPlayer::start(const Lesson& lesson, std::size_t step)
{
    if (const auto index = findIndex(m_playlist.lessons, lesson.id, &Lesson::id))
        start(m_playlist, *index, step);
    else if (const auto builtIn = findIndex(builtInLessons(), lesson.id, &Lesson::id))
        start({.lessons = builtInLessons()}, *builtIn, step);
    else
        start({lesson.path, {lesson}}, 0, step);
}

void LessonPlayer::reload(const Playlist& playlist)
{
    const std::size_t index = findIndex(playlist.lessons, lesson().id, &Lesson::id).value_or(0);
    const std::vector<Step>& steps = playlist.lessons[index].steps;
    const std::size_t nearest = std::min(m_step, steps.size() - 1);
    const std::size_t step = steps[nearest].title == current().title
                                 ? nearest
                                 : findIndex(steps, current().title, &Step::title).value_or(nearest);
    if (m_isActive) {
        goTo(playlist, {index, step, m_attempt.revealed && steps[step].outcome});
        return;
    }
    m_playlist = playlist;
    m_lesson = index;
    m_step = step;
    m_attempt = {};
    emit changed();
}

LessonPlayer::Action LessonPlayer::nextAction() const
{
    if (!m_isActive)
        return Action::Resume;
    if (!current().outcome || m_attempt.revealed || (m_attempt.goalResult && m_attempt.goalResult->passed()))
        return Action::Advance;
    if (current().prediction)
        return Action::Reveal;
    return m_attempt.hintCount < current().task->hints.size() ? Action::Hint : Action::Solve;
}

void LessonPlayer::next()
{
    const Action action = nextAction();
    if (action == Action::Hint)
        showHint();
    else if (action == Action::Reveal || action == Action::Solve)
        transitionTo({m_lesson, m_step, true}, {.chosenIndex = m_attempt.chosenIndex});
    else
        skip(1);
}

void LessonPlayer::goToStep(std::size_t step)
{
    transitionTo({m_lesson, step});
}

void LessonPlayer::previous()
{
    skip(m_attempt.revealed ? 0 : -1);
}

void LessonPlayer::skip(int stepCount)
{
    const std::vector<Lesson>& lessons = m_playlist.lessons;
    const auto step = std::ptrdiff_t(m_step) + (m_isActive ? stepCount : 0);
    if (step >= 0 && step < std::ssize(lesson().steps))
        transitionTo({m_lesson, std::size_t(step)});
    else if (step > 0 && nextLesson())
        transitionTo({m_lesson + 1, 0});
    else if (step < 0 && m_lesson > 0)
        transitionTo({m_lesson - 1, lessons[m_lesson - 1].steps.size() - 1});
    else if (step > 0)
        m_session.document.notify({Notification::Kind::Information, "That was the last step."});
}

void LessonPlayer::restore()
{
    if (!m_isActive)
        return;
    m_cameraTransition.stop();
    m_stepAnimator.stop();
    emit restoring();
    const StepState restored =
        m_session.document.source().isUserFile() ? stepState().withScene(m_session.state().scene) : stepState();
    m_session.document.edit("Restore the step", EditKind::Experiment,
                            [&](SceneState& state) { state = restored.state; });
    announceStep();
}

void LessonPlayer::choose(std::size_t answer)
{
    if (nextAction() != Action::Reveal || answer >= current().prediction->answers.size())
        return;
    m_attempt.chosenIndex = answer;
    emit changed();
}

void LessonPlayer::chooseNextAnswer()
{
    if (nextAction() == Action::Reveal)
        choose(m_attempt.chosenIndex ? (*m_attempt.chosenIndex + 1) % current().prediction->answers.size() : 0);
}

void LessonPlayer::showHint()
{
    if (nextAction() != Action::Hint)
        return;
    ++m_attempt.hintCount;
    emit changed();
}

void LessonPlayer::setGoalResult(const GoalResult& result, bool hasIgnoredChanges)
{
    m_attempt.goalResult = result;
    m_attempt.hasIgnoredChanges = hasIgnoredChanges;
    emit changed();
}

void LessonPlayer::setUseUserScene(bool use)
{
    m_useUserScene = use;
    start(m_playlist, m_lesson, m_step);
}

} // namespace shadowlab
