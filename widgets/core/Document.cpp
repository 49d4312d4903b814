#include "widgets/core/Document.h"

#include "renderer/scene/SceneOperations.h"
#include "renderer/techniques/Techniques.h"
#include "widgets/core/ObjectDelta.h"

#include <algorithm>

namespace shadowlab {
namespace {

/// The limit is below that of scene files, to leave a margin for derived values such as the far plane.
bool isWithinLimits(const Scene& scene)
{
    const auto isInRange = [](glm::dvec3 point) { return glm::length(point) <= 1e9; };
    const auto isObjectInRange = [&](const Object& object) {
        const Bounds box = object.bounds(0);
        return isInRange(object.scale) && isInRange(object.translate) && isInRange({object.size, 0, 0}) &&
               isInRange(box.centre()) && isInRange(box.size());
    };
    const auto isLightInRange = [&](const Light& light) {
        return isInRange(light.position) && isInRange(light.target) && isInRange(light.direction);
    };
    return isInRange(scene.camera.position) && std::ranges::all_of(scene.objects, isObjectInRange) &&
           std::ranges::all_of(scene.lights, isLightInRange);
}

SceneState withoutScene(SceneState state)
{
    state.scene = Scene();
    return state;
}

} // namespace

/// Its snapshots have no objects, since a scene may have thousands and an edit changes few.
class Document::Edit : public QUndoCommand {
public:
    Edit(Document& document, const QString& name, Snapshot after)
        : QUndoCommand(name), m_document(document),
          m_objects(document.state().scene.objects, after.state.scene.objects), m_before(document.m_current),
          m_after(std::move(after)), m_gestureId(document.m_gestureId)
    {
        // Assigning {} would keep the capacity.
        m_before.state.scene.objects = std::vector<Object>();
        m_after.state.scene.objects = std::vector<Object>();
    }

    void undo() override
    {
        Snapshot before = withCurrentObjects(m_before);
        m_objects.revert(before.state.scene.objects);
        m_document.restore(std::move(before), m_after);
    }

    void redo() override
    {
        Snapshot after = withCurrentObjects(m_after);
        m_objects.apply(after.state.scene.objects);
        if (std::exchange(m_isNew, false))
            m_document.applySnapshot(std::move(after));
        else
            m_document.restore(std::move(after), m_before);
    }

    int id() const override { return m_gestureId > 0 ? m_gestureId : -1; }

    bool mergeWith(const QUndoCommand* command) override
    {
        const auto& next = *static_cast<const Edit*>(command);
        if (next.text() != text())
            return false;
        // QUndoStack has already applied `next`.
        const std::vector<Object>& current = m_document.state().scene.objects;
        std::vector<Object> original = current;
        next.m_objects.revert(original);
        m_objects.revert(original);
        m_objects = {original, current};
        m_after = next.m_after;
        return true;
    }

private:
    Snapshot withCurrentObjects(Snapshot snapshot) const
    {
        snapshot.state.scene.objects = m_document.state().scene.objects;
        return snapshot;
    }

    Document& m_document;
    ObjectDelta m_objects;
    Snapshot m_before, m_after;
    int m_gestureId;
    bool m_isNew = true;
};

Document::Document()
{
    m_undoStack.setUndoLimit(undoLimit);
}

SceneState Document::stateToSave() const
{
    SceneState saved = m_current.state;
    if (m_current.lessonOverride) {
        const auto& [user, lesson] = *m_current.lessonOverride;
        const auto revertUnlessEdited = [&](auto member) {
            if (saved.*member == lesson.*member)
                saved.*member = user.*member;
        };
        revertUnlessEdited(&SceneState::technique);
        revertUnlessEdited(&SceneState::pass);
        revertUnlessEdited(&SceneState::overview);
        for (const SettingInfo* setting : getAllSettings())
            if (saved.settings.value(*setting) == lesson.settings.value(*setting))
                saved.settings.set(*setting, user.settings.value(*setting));
    }
    if (!m_source.metadata.hasPass)
        saved.pass = {};
    return saved;
}

void Document::applyLessonOverride(const SceneState& lessonState)
{
    Snapshot after = m_current;
    after.state = lessonState;
    after.lessonOverride = {m_current.lessonOverride ? m_current.lessonOverride->user : withoutScene(m_current.state),
                            withoutScene(lessonState)};
    applySnapshot(std::move(after));
}

void Document::applySnapshot(Snapshot snapshot)
{
    const bool isNewRevision = snapshot.revision != m_current.revision;
    m_current = std::move(snapshot);
    m_constraint(m_current.state);
    emit stateChanged();
    if (isNewRevision)
        emit revisionChanged();
}

void Document::restore(Snapshot snapshot, const Snapshot& replacedSnapshot)
{
    // Keep the current camera, pass and light orbit, unless the edit changed them.
    SceneState& state = snapshot.state;
    if (state.scene.camera == replacedSnapshot.state.scene.camera)
        state.scene.camera = m_current.state.scene.camera;
    if (state.pass == replacedSnapshot.state.pass)
        state.pass = m_current.state.pass;
    if (state.scene.lights == replacedSnapshot.state.scene.lights) {
        for (Light& light : state.scene.lights)
            if (m_current.orbit != snapshot.orbit)
                light.turn(float(m_current.orbit - snapshot.orbit));
        snapshot.orbit = m_current.orbit;
    }
    state.overview = m_current.state.overview;
    state.probe = m_current.state.probe;
    state.passFraction = m_current.state.passFraction;
    state.scene.time = m_current.state.scene.time;
    for (const auto& [path, model] : m_reloadedModels)
        replaceModel(state.scene, model);
    applySnapshot(std::move(snapshot));
}

void Document::replace(SceneState state, DocumentSource source)
{
    m_undoStack.clear();
    m_reloadedModels.clear();
    m_initialState = state;
    m_source = std::move(source);
    m_savedRevision = ++m_lastRevision;
    applySnapshot({.state = std::move(state), .revision = m_savedRevision});
    emit replaced();
}

void Document::edit(const QString& name, EditKind kind, const Change& change)
{
    Snapshot after = m_current;
    change(after.state);
    if (after.state == m_current.state)
        return;
    if (!isWithinLimits(after.state.scene) && isWithinLimits(m_current.state.scene)) {
        notify({Notification::Kind::Warning, "Nothing was changed: a scene must stay within 1e9 units."});
        emit stateChanged(); // Makes the editor widget revert to the old value.
        return;
    }
    if (kind == EditKind::Content || m_source.kind == DocumentSource::Kind::SceneFile || hasUnsavedWork())
        after.revision = ++m_lastRevision;
    m_undoStack.push(new Edit(*this, name, std::move(after)));
}

void Document::beginGesture()
{
    m_gestureId = ++m_lastGestureId;
}

void Document::endGesture()
{
    m_gestureId = 0;
}

void Document::editWithoutUndo(const Change& change)
{
    Snapshot after = m_current;
    change(after.state);
    // The undo history refers to objects by index.
    if (after.state.scene.objects.size() != m_current.state.scene.objects.size())
        m_undoStack.clear();
    if (after.state != m_current.state)
        applySnapshot(std::move(after));
}

void Document::setConstraint(Change change, bool hidesReference)
{
    m_constraint = std::move(change);
    m_hidesReference = hidesReference;
    applySnapshot(m_current);
}

void Document::reloadModel(const MeshSource& model)
{
    m_reloadedModels[model.model] = model;
    replaceModel(m_initialState.scene, model);
    editWithoutUndo([&](SceneState& state) { replaceModel(state.scene, model); });
}

void Document::markSaved(const QString& path, const QString& fileHash)
{
    if (m_current.lessonOverride)
        m_current.lessonOverride->user = withoutScene(stateToSave());
    m_source = {DocumentSource::Kind::SceneFile, path, fileHash, m_source.metadata};
    m_savedRevision = m_current.revision;
    emit revisionChanged();
}

void Document::markUnsaved()
{
    m_savedRevision = -1;
    emit revisionChanged();
}

void Document::advanceAnimation(double seconds)
{
    constexpr double degreesPerSecond = 45;
    // An orbiting projector would point away from its screen.
    const double turn = getCapabilities(m_current.state).projectsSlide && hasMotion(m_current.state.scene)
                            ? 0
                            : degreesPerSecond * seconds;
    m_current.orbit += turn;
    editWithoutUndo([&](SceneState& state) {
        state.scene.time += seconds;
        for (Light& light : state.scene.lights)
            light.turn(float(turn));
    });
}

void Document::resetView()
{
    const auto orbit = float(std::fmod(std::exchange(m_current.orbit, 0), 360));
    editWithoutUndo([&](SceneState& state) {
        state.scene.camera = m_initialState.scene.camera;
        state.overview = m_initialState.overview;
        state.scene.time = m_initialState.scene.time;
        for (Light& light : state.scene.lights)
            if (orbit != 0)
                light.turn(-orbit);
    });
}

} // namespace shadowlab
