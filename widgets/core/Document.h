#pragma once

#include "renderer/io/SceneMetadata.h"
#include "renderer/scene/SceneState.h"

#include <QObject>
#include <QUndoStack>

namespace shadowlab {

/// Where the state came from.
struct DocumentSource {
    enum class Kind { BuiltIn, Lesson, Imported, SceneFile };

    Kind kind = Kind::BuiltIn;
    QString name;     ///< A title, or a file's path.
    QString fileHash; ///< Of the scene file's version that the state derives from. Empty if it is unknown.
    SceneMetadata metadata;

    bool isUserFile() const { return kind == Kind::Imported || kind == Kind::SceneFile; }
};

/// An Experiment counts as unsaved work only in a scene file, or on top of other unsaved work. Content always does.
enum class EditKind { Experiment, Content };

struct Notification {
    enum class Kind { Information, Warning, Error };

    Kind kind;
    QString text;
    QString actionLabel; ///< If not empty, a button with this label calls `action`.
    std::function<void()> action;
};

/// Owns the SceneState and its undo history.
class Document : public QObject {
    Q_OBJECT

public:
    using Change = std::function<void(SceneState&)>;

    static constexpr int undoLimit = 200;

    Document();

    const SceneState& state() const { return m_current.state; }
    /// The state without a lesson's overrides, and without a pass that was only stepped to.
    SceneState stateToSave() const;
    /// The state as it was opened.
    const SceneState& initialState() const { return m_initialState; }
    const DocumentSource& source() const { return m_source; }
    bool hasUnsavedWork() const { return m_current.revision != m_savedRevision; }
    QUndoStack& undoStack() { return m_undoStack; }

    /// Replaces the state, and clears the undo history.
    void replace(SceneState state, DocumentSource source);
    /// Applies an undoable change. Between beginGesture() and endGesture(), edits with the same name are merged.
    void edit(const QString& name, EditKind kind, const Change& change);
    void beginGesture();
    void endGesture();
    /// For navigation, such as the camera or the pass. Adding or removing objects here clears the undo history.
    void editWithoutUndo(const Change& change);
    /// Shows a lesson's state, which has this document's scene. The user's own technique, settings, pass and overview
    /// are still the ones to save, except for those that the user changes afterwards.
    void applyLessonOverride(const SceneState& lessonState);
    /// `change` is applied to every later state, including those from undo and replace().
    void setConstraint(Change change, bool hidesReference = false);
    /// True during an exercise, when panels must not show the reference solution.
    bool hidesReference() const { return m_hidesReference; }
    /// Replaces a model that changed on disk, also in the states that undo restores.
    void reloadModel(const MeshSource& model);
    void markSaved(const QString& path, const QString& fileHash = {});
    void markUnsaved();

    /// Advances the scene's time, and orbits the lights at 45° per second.
    void advanceAnimation(double seconds);
    /// Resets the animation and the cameras.
    void resetView();

    void notify(const Notification& notification) { emit notified(notification); }

signals:
    void stateChanged();
    void replaced();
    void revisionChanged();
    void notified(const shadowlab::Notification& notification);

private:
    class Edit;
    /// Neither state has a scene.
    struct LessonOverride {
        SceneState user, lesson;
    };
    struct Snapshot {
        SceneState state;
        double orbit = 0; ///< The angle by which the animation has orbited the lights, in degrees.
        int revision = 0; ///< Identifies the content that would be saved.
        std::optional<LessonOverride> lessonOverride;
    };
    void restore(Snapshot snapshot, const Snapshot& replacedSnapshot);
    void applySnapshot(Snapshot snapshot);

    Snapshot m_current;
    SceneState m_initialState;
    DocumentSource m_source;
    int m_savedRevision = 0, m_lastRevision = 0;
    int m_gestureId = 0, m_lastGestureId = 0;
    QUndoStack m_undoStack;
    std::map<QString, MeshSource> m_reloadedModels;

    Change m_constraint = [](SceneState&) {};
    bool m_hidesReference = false;
};

} // namespace shadowlab
