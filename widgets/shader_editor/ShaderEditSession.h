#pragma once

#include "lessons/exercises/Grader.h"
#include "widgets/core/Job.h"
#include "widgets/core/Session.h"
#include "widgets/core/SingleShotTimer.h"
#include "widgets/shader_editor/DraftStore.h"

namespace shadowlab {

/// Owns the user's code, validates each version in a child process, and applies the valid ones to the document. The
/// code is either edits to the built-in shaders or the answer to one exercise.
class ShaderEditSession : public QObject {
    Q_OBJECT

public:
    /// `confirmDiscard` asks whether the document's scene may be replaced.
    ShaderEditSession(Session& session, std::function<bool()> confirmDiscard);

    /// The code applies only while the editor is open, so that it never changes an image unnoticed.
    void setOpen(bool open);

    /// `name` is an id or a path.
    void startExercise(const QString& name);
    void enterExercise(std::shared_ptr<const Grader> grader);
    void leaveExercise();
    /// Null unless an exercise is open.
    const std::shared_ptr<const Grader>& grader() const { return m_grader; }
    void showScene(std::size_t index);
    void check();
    /// The result of the last check().
    const std::optional<Grade>& grade() const { return m_grade; }
    bool gradeIsCurrent() const { return m_grade && m_gradedAnswer == text(answerFile()); }

    // `file` is a built-in shader's name, or the exercise's answerFile().
    QString original(const QString& file) const;
    QString text(const QString& file) const;
    void edit(const QString& file, const QString& text);
    void revert(const QString& file);
    /// Creates the draft file if it does not exist.
    QString ensureDraftPath(const QString& file);
    QStringList editedShaders() const;
    /// Returns the names of the drafts that still cannot be written.
    QStringList savePendingDrafts() { return m_drafts.savePendingDrafts(); }

    /// Of the last validated version.
    const CompileDiagnostics& diagnostics() const { return m_diagnostics; }
    bool isValidating() const { return m_debounceTimer.isActive() || m_validationJob.isRunning(); }
    /// Opens exercises and grades answers.
    Job& job() { return m_job; }

signals:
    void exerciseChanged();
    void graded();
    /// Other than by edit().
    void textChanged();
    void statusChanged();

private:
    QString answerFile() const { return m_grader->exercise().answerFile(); }
    QString makeDraftName(const QString& file) const;
    void saveDraft(const QString& file, const QString& text);
    ShaderOverrides collectCode() const;
    void scheduleValidation();
    void validate();
    void finishValidation(const ShaderValidationRun::Case& testCase, const CompileDiagnostics& diagnostics);
    /// Without `validCase` it applies the built-in shaders or, in an exercise, disables shadows.
    void applyCode(const std::optional<ShaderValidationRun::Case>& validCase);
    void loadScene(std::size_t index);
    void setGrader(std::shared_ptr<const Grader> grader);

    Session& m_session;
    std::function<bool()> m_confirmDiscard;
    DraftStore m_drafts;
    bool m_open = false, m_isLoadingScene = false;
    std::shared_ptr<const Grader> m_grader;
    std::optional<Grade> m_grade;
    QString m_gradedAnswer;
    CompileDiagnostics m_diagnostics;
    QStringList m_validatedKeys;
    SingleShotTimer m_debounceTimer{250, [this] { validate(); }};
    Job m_validationJob, m_job;
};

} // namespace shadowlab
