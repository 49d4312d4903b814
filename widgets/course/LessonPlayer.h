#pragma once

#include "lessons/StepPage.h"
#include "widgets/core/Session.h"
#include "widgets/course/StepAnimator.h"

namespace shadowlab {

/// Tracks the current lesson and step, and applies the step's state to the document.
class LessonPlayer : public QObject {
    Q_OBJECT

public:
    /// `confirmDiscard` is asked before a step replaces the scene.
    LessonPlayer(Session& session, std::function<bool()> confirmDiscard);

    const Playlist& playlist() const { return m_playlist; }
    const Lesson& lesson() const { return m_playlist.lessons[m_lesson]; }
    /// Null at the end of the playlist.
    const Lesson* nextLesson() const { return m_lesson + 1 < m_playlist.lessons.size() ? &lesson() + 1 : nullptr; }
    std::size_t step() const { return m_step; }
    const Step& current() const { return lesson().steps[m_step]; }
    /// The current step's states, adapted to the user's scene if that is in use.
    const StepStates& stepStates() const { return m_stepStates; }
    const StepState& stepState() const { return m_attempt.revealed ? m_stepStates.outcome : m_stepStates.opening; }
    const Attempt& attempt() const { return m_attempt; }
    /// False from when the user opens another document until the next step.
    bool isActive() const { return m_isActive; }
    bool isCameraMoving() const { return m_cameraTransition.isRunning(); }

    bool isAnimating() const { return m_stepAnimator.isPlaying(); }
    /// Starts or stops the step's animation, if it has one.
    void setAnimating(bool isAnimating);
    /// Whether each step starts its own animation.
    void setAutoplay(bool isEnabled);

    /// A lesson that is in the current playlist or the built-in course is started within that playlist.
    void start(const Lesson& lesson, std::size_t step = 0);
    void start(const Playlist& playlist, std::size_t lesson, std::size_t step);
    /// Stays at the step with the same title, if there still is one.
    void reload(const Playlist& playlist);

    enum class Action { Resume, Reveal, Hint, Solve, Advance };
    /// The action that next() would take.
    Action nextAction() const;
    void next();
    /// Hides what was revealed, or else goes back a step.
    void previous();
    /// Moves by `stepCount` steps, skipping predictions and tasks, and continuing into adjacent lessons.
    void skip(int stepCount);
    void goToStep(std::size_t step);
    /// Restores the standard layout if a step has changed it.
    void restoreStandardViews();
    /// Restores the step's state and views. It is undoable, so it needs no confirmation.
    void restore();

    /// Marks an answer without revealing whether it is right.
    void choose(std::size_t answer);
    void chooseNextAnswer();
    void showHint();
    void setGoalResult(const GoalResult& result, bool hasIgnoredChanges);

    /// In steps with `any_scene`, the user's scene replaces the lesson's.
    bool hasUserScene() const { return m_userScene.has_value(); }
    bool usesUserScene() const { return m_useUserScene; }
    void setUseUserScene(bool use);

signals:
    /// A step, or its revealed outcome, was applied.
    void stepApplied();
    /// restore() is about to show the step again.
    void restoring();
    /// Anything that the lesson panel shows has changed.
    void changed();

private:
    struct UserScene {
        SceneState state;
        DocumentSource source;
    };
    struct StepPosition {
        std::size_t lesson, step;
        bool revealed = false;
    };
    void handleDocumentReplaced();
    void rememberUserScene();
    /// Returns false if the user declined to discard unsaved work.
    bool applyStep(const Lesson& lesson, const StepPosition& position);
    void goTo(const Playlist& playlist, const StepPosition& position, Attempt attempt = {});
    void transitionTo(const StepPosition& position, const Attempt& attempt = {});
    void announceStep();

    Session& m_session;
    std::function<bool()> m_confirmDiscard;
    Playlist m_playlist;
    std::size_t m_lesson = 0, m_step = 0;
    StepStates m_stepStates;
    Attempt m_attempt;
    bool m_isActive = false, m_isApplyingStep = false, m_useUserScene = true, m_isAutoplayEnabled = false;
    std::optional<UserScene> m_userScene;
    std::vector<View> m_views;
    CameraTransition m_cameraTransition;
    StepAnimator m_stepAnimator{m_session, m_cameraTransition};
};

} // namespace shadowlab
