#include "widgets/shader_editor/ShaderEditSession.h"

#include "lessons/exercises/ExerciseReader.h"
#include "lessons/exercises/StateScript.h"
#include "renderer/io/BuiltInScenes.h"
#include "renderer/techniques/Techniques.h"

#include <QCryptographicHash>
#include <QScopedValueRollback>

#include <algorithm>

namespace shadowlab {
namespace {

using namespace std::chrono_literals;

/// Identifies which shaders run, with which defines. Code applies only to a configuration that it was validated in.
QString computeConfigurationKey(const SceneState& state)
{
    QString key = state.technique;
    for (const Light& light : state.scene.lights)
        key += ' ' + QString::number(int(light.type));
    for (const auto& [name, value] : state.settings.changed())
        if (std::holds_alternative<bool>(value) || std::holds_alternative<QString>(value))
            key += ' ' + name + '=' + toText(value);
    return key;
}

/// For the state, and for each variant in a comparison.
QStringList computeConfigurationKeys(const Session& session)
{
    QStringList keys{computeConfigurationKey(session.state())};
    for (const Variant& variant : session.views.comparedVariants())
        keys << computeConfigurationKey({.technique = variant.technique, .settings = variant.settings});
    return keys;
}

/// The whole frame. A scene that would be slow to reload at every keystroke is replaced by a built-in one.
SceneState makeValidationState(const SceneState& current)
{
    SceneState state{.scene = current.scene, .technique = current.technique, .settings = current.settings};
    const auto isLoadedFromFile = [](const Object& object) {
        return object.source.shape.isEmpty() || !object.shadowModel.model.isEmpty();
    };
    if (state.scene.objects.size() > 50 || std::ranges::any_of(state.scene.objects, isLoadedFromFile)) {
        state.scene = builtInScene(findTechnique(state.technique).defaultScene).scene;
        state.scene.lights = current.scene.lights;
    }
    return state;
}

/// A job reports only InputError.
Job::Work convertGraphicsErrors(Job::Work work)
{
    return [work = std::move(work)](const Progress& progress) {
        try {
            return work(progress);
        } catch (const GraphicsUnavailable& error) {
            throw InputError{.cause = "Code cannot be validated in a child process. " + error.message()};
        }
    };
}

} // namespace

ShaderEditSession::ShaderEditSession(Session& session, std::function<bool()> confirmDiscard)
    : m_session(session), m_confirmDiscard(std::move(confirmDiscard))
{
    m_drafts.reload();
    connect(&m_validationJob, &Job::failed, this,
            [this](const QString& message) { finishValidation({}, {{.message = message}}); });
    connect(&m_drafts, &DraftStore::changedExternally, this, [this] {
        emit textChanged();
        scheduleValidation();
    });
    const auto validateIfConfigurationChanged = [this] {
        if (m_open && !m_grader && computeConfigurationKeys(m_session) != m_validatedKeys)
            scheduleValidation();
    };
    connect(&session.document, &Document::stateChanged, this, validateIfConfigurationChanged);
    connect(&session.views, &ViewRequests::changed, this, validateIfConfigurationChanged);
    connect(&session.document, &Document::replaced, this, [this] {
        if (!m_grader)
            scheduleValidation();
        else if (!m_isLoadingScene)
            leaveExercise();
    });
    // The validation scene may lack a feature, such as a texture, that makes the driver compile the faulty lines.
    connect(&session.latestFrame, &LatestFrame::shaderRejected, this, [this](const ShaderError& error) {
        applyCode(std::nullopt);
        finishValidation({}, parseDriverLog(error));
    });
}

void ShaderEditSession::setOpen(bool open)
{
    if (std::exchange(m_open, open) == open)
        return;
    if (open)
        return scheduleValidation();
    if (!m_session.state().shaders.empty())
        m_session.document.notify({Notification::Kind::Information,
                                   "The views show the built-in code again. Yours is kept in the workbench."});
    m_job.cancel();
    setGrader(nullptr);
}

void ShaderEditSession::startExercise(const QString& name)
{
    m_job.start("Opening the exercise", [this, name](const Progress& progress) -> Job::Finish {
        return [this, grader = std::make_shared<const Grader>(openExercise(name, progress))] { enterExercise(grader); };
    });
}

void ShaderEditSession::enterExercise(std::shared_ptr<const Grader> grader)
{
    if (!m_confirmDiscard())
        return;
    setGrader(std::move(grader));
    loadScene(0);
    applyCode(std::nullopt);
}

void ShaderEditSession::leaveExercise()
{
    if (!m_grader)
        return;
    m_job.cancel();
    setGrader(nullptr);
}

void ShaderEditSession::setGrader(std::shared_ptr<const Grader> grader)
{
    const bool hadExercise = std::exchange(m_grader, std::move(grader)) != nullptr;
    m_grade.reset();
    m_diagnostics.clear();
    emit exerciseChanged();
    m_session.document.setConstraint([](SceneState& state) { applyUserCode(state, {}); });
    // The exercise's required settings must not leak into the file or lesson step that replaced it.
    if (hadExercise)
        m_session.document.editWithoutUndo([&](SceneState& state) {
            state.technique = m_session.document.initialState().technique;
            state.settings = m_session.document.initialState().settings;
        });
    scheduleValidation();
}

void ShaderEditSession::showScene(std::size_t index)
{
    if (m_confirmDiscard())
        loadScene(index);
}

void ShaderEditSession::loadScene(std::size_t index)
{
    const Exercise& exercise = m_grader->exercise();
    const QScopedValueRollback loading(m_isLoadingScene, true);
    m_session.document.replace(exercise.scenes.at(index).state, {DocumentSource::Kind::BuiltIn, exercise.title});
}

void ShaderEditSession::check()
{
    if (!m_grader)
        return;
    m_job.start("Checking", convertGraphicsErrors([this, grader = m_grader, answer = text(answerFile())](
                                                      const Progress& progress) -> Job::Finish {
                    return [this, answer, grade = grader->grade(answer, progress)] {
                        m_grade = grade;
                        m_gradedAnswer = answer;
                        emit graded();
                    };
                }));
}

QString ShaderEditSession::makeDraftName(const QString& file) const
{
    if (!m_grader)
        return file;
    // A lecturer's exercise is keyed by its file name and title, so that its draft survives moving the file.
    const Exercise& exercise = m_grader->exercise();
    QString name = QFileInfo(exercise.id).completeBaseName();
    if (name != exercise.id)
        name += '-' + QCryptographicHash::hash(exercise.title.toUtf8(), QCryptographicHash::Sha1).toHex().left(6);
    return name + '-' + file;
}

QString ShaderEditSession::original(const QString& file) const
{
    return m_grader ? m_grader->exercise().starterCode : readShaderFile(file);
}

QString ShaderEditSession::text(const QString& file) const
{
    return m_drafts.text(makeDraftName(file)).value_or(original(file));
}

void ShaderEditSession::saveDraft(const QString& file, const QString& text)
try {
    m_drafts.saveDraft(makeDraftName(file), text);
} catch (const InputError& error) {
    m_session.document.notify({Notification::Kind::Error,
                               "Your edit is not on disk, so save a copy of it. " + error.file + ": " + error.cause});
}

void ShaderEditSession::edit(const QString& file, const QString& text)
{
    saveDraft(file, text);
    scheduleValidation();
}

void ShaderEditSession::revert(const QString& file)
try {
    if (text(file) == original(file))
        return;
    m_session.document.notify({Notification::Kind::Information, "Undo brings your version back. It is also in " +
                                                                    m_drafts.moveToReverted(makeDraftName(file))});
    emit textChanged();
    scheduleValidation();
} catch (const InputError& error) {
    m_session.document.notify({Notification::Kind::Error, error.message()});
}

QString ShaderEditSession::ensureDraftPath(const QString& file)
{
    if (!m_drafts.text(makeDraftName(file)))
        saveDraft(file, original(file));
    return m_drafts.pathOf(makeDraftName(file));
}

QStringList ShaderEditSession::editedShaders() const
{
    QStringList names = m_drafts.names();
    names.removeIf(
        [&](const QString& name) { return !isBuiltInShader(name) || m_drafts.text(name) == readShaderFile(name); });
    return names;
}

ShaderOverrides ShaderEditSession::collectCode() const
{
    if (m_grader)
        return m_grader->exercise().assembleCode(text(answerFile()));
    ShaderOverrides edits;
    for (const QString& name : editedShaders())
        edits[name] = normalizeCode(name, text(name));
    return edits;
}

void ShaderEditSession::scheduleValidation()
{
    m_validationJob.cancel();
    m_validatedKeys = computeConfigurationKeys(m_session);
    if (m_open)
        m_debounceTimer.start();
    else
        m_debounceTimer.stop();
    emit statusChanged();
}

void ShaderEditSession::validate()
{
    ShaderValidationRun::Case testCase{makeValidationState(m_session.state())};
    if (m_grader)
        testCase.state.settings.set(setting::shadows, true);
    try {
        testCase.code = collectCode();
    } catch (const CompileDiagnostic& diagnostic) {
        return finishValidation(testCase, {diagnostic});
    }
    if (testCase.code.empty())
        return finishValidation(testCase, {});

    // Use the camera view's size, since a shader's cost grows with the pixel count.
    ShaderValidationRun run{.cases = {testCase}, .size = gradingSize, .includesViews = true, .timeout = 5s};
    for (const ViewRequest& request : m_session.views.requests())
        if (request.view == View::Camera)
            run.size = request.maxSize;
    for (const Variant& variant : m_grader ? std::vector<Variant>() : m_session.views.comparedVariants())
        run.cases.push_back(
            {{.scene = testCase.state.scene, .technique = variant.technique, .settings = variant.settings},
             testCase.code});
    m_validationJob.start(
        "Validating", convertGraphicsErrors([this, run](const Progress& progress) -> Job::Finish {
            return [this, validated = run.cases.front(), result = validateShaders(run, progress)]() mutable {
                // A file that did not run could still hang the window, so it waits for a later validation.
                if (!m_grader)
                    std::erase_if(validated.code,
                                  [&](const auto& edit) { return !result.usedFiles.contains(edit.first); });
                finishValidation(validated, result.diagnostics);
            };
        }));
}

void ShaderEditSession::finishValidation(const ShaderValidationRun::Case& testCase,
                                         const CompileDiagnostics& diagnostics)
{
    m_diagnostics = m_grader ? m_grader->exercise().translateDiagnostics(diagnostics) : diagnostics;
    if (diagnostics.empty())
        applyCode(testCase);
    emit statusChanged();
}

void ShaderEditSession::applyCode(const std::optional<ShaderValidationRun::Case>& validCase)
{
    SceneState validated = validCase ? validCase->state : SceneState();
    applyUserCode(validated, validCase ? validCase->code : ShaderOverrides());
    m_session.document.setConstraint(
        [validated, key = computeConfigurationKey(validated), grader = m_grader](SceneState& state) {
            // A quiz promises exactly one bug in the frame.
            const bool applies = grader || (computeConfigurationKey(state) == key && state.hiddenMistake.isEmpty());
            state.shaders = applies ? validated.shaders : ShaderOverrides();
            state.passOverride = validated.passOverride;
            if (!grader)
                return;
            grader->exercise().applyRequiredSettings(state);
            // Built-in shadows could be mistaken for the output of an answer that has never compiled.
            state.settings.set(setting::shadows, !validated.shaders.empty());
        },
        m_grader != nullptr);
}

} // namespace shadowlab
