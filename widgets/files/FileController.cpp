#include "widgets/files/FileController.h"

#include "renderer/core/NameLookup.h"
#include "renderer/import/ModelImport.h"
#include "renderer/io/BuiltInScenes.h"
#include "renderer/io/Files.h"
#include "renderer/io/ModelScene.h"
#include "renderer/io/OpenFile.h"
#include "renderer/io/SceneWriter.h"
#include "renderer/scene/SceneOperations.h"
#include "widgets/core/Actions.h"
#include "widgets/files/Preferences.h"

#include <QFileDialog>
#include <QImageReader>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

namespace shadowlab {
namespace {

void addRecentFile(const QString& path)
{
    QStringList recent = FileController::recentFiles();
    recent.removeAll(path);
    savePreference("recent", (QStringList{path} + recent).mid(0, 10));
}

QString modelFilter()
{
    return "Models (" + listModelFilePatterns().join(' ') + ");;All files (*)";
}

} // namespace

FileController::FileController(Session& session, QWidget& window) : m_session(session), m_window(window) {}

QStringList FileController::recentFiles()
{
    return QSettings().value("recent").toStringList();
}

void FileController::reportWarnings(const QStringList& warnings, bool isEmbeddedView)
{
    constexpr qsizetype maxLineCount = 4;
    QStringList lines = warnings.mid(0, maxLineCount);
    if (warnings.size() > maxLineCount)
        lines << QString("There are %1 more in View > Model report.").arg(warnings.size() - maxLineCount);
    Notification notification{warnings.isEmpty() ? Notification::Kind::Information : Notification::Kind::Warning};
    if (isEmbeddedView) {
        lines.prepend("The view uses the file's own camera or lights.");
        notification.actionLabel = "Use the default ones";
        notification.action = [this] { useDefaultCameraAndLight(m_session.document); };
    }
    notification.text = lines.join('\n');
    if (!lines.isEmpty())
        m_session.document.notify(notification);
}

void FileController::open(const QString& path, const Document::Change& adjust)
{
    const FileKind kind = detectFileKind(path);
    if (kind == FileKind::Lesson) {
        addRecentFile(QFileInfo(path).absoluteFilePath());
        emit lessonRequested(path);
        return;
    }
    if (kind == FileKind::Image && !adjust)
        return useSlide(path);
    m_job.start("Opening " + QFileInfo(path).fileName(), [=, this](const Progress& progress) -> Job::Finish {
        Assets assets(progress);
        DocumentSource source{DocumentSource::Kind::Imported, QFileInfo(path).absoluteFilePath()};
        if (kind == FileKind::Scene) {
            source.kind = DocumentSource::Kind::SceneFile;
            source.fileHash = hashFile(path);
        }
        SceneState state = openFile(path, assets, &source.metadata);
        const bool isEmbeddedView = kind == FileKind::Model && usesEmbeddedSetup(state.scene);
        return [=, this, warnings = assets.warnings()]() mutable {
            // Confirm after loading, so that a failed load discards nothing, and edits made meanwhile are included.
            if (!confirmDiscard())
                return;
            if (kind == FileKind::Model && !getCapabilities(m_session.state()).projectsSlide)
                state.technique = m_session.state().technique;
            if (adjust)
                adjust(state);
            m_session.document.replace(state, source);
            addRecentFile(source.name);
            reportWarnings(warnings, isEmbeddedView);
            emit opened(source.name);
        };
    });
}

void FileController::openBuiltIn(const QString& id)
{
    if (!confirmDiscard())
        return;
    m_job.cancel();
    m_session.document.replace(builtInScene(id), {DocumentSource::Kind::BuiltIn,
                                                  findNamed(builtInScenes(), id, &BuiltInScene::id, "scene").title});
}

void FileController::useSlide(const QString& path)
{
    m_job.start("Opening " + QFileInfo(path).fileName(), [=, this](const Progress&) -> Job::Finish {
        return [this, slide = ImageSource{QFileInfo(path).absoluteFilePath(), importImage(path)}] {
            if (!getCapabilities(m_session.state()).projectsSlide && !m_session.document.source().isUserFile() &&
                !m_session.document.hasUnsavedWork())
                openBuiltIn(findTechnique("projector").defaultScene);
            m_session.document.edit("Change the slide", EditKind::Experiment, [&](SceneState& state) {
                state.scene.slide = slide;
                state.technique = "projector";
            });
        };
    });
}

QString FileController::askForFile(const QString& title, const QString& filter)
{
    return QFileDialog::getOpenFileName(&m_window, title, QFileInfo(recentFiles().value(0)).path(), filter, nullptr,
                                        QFileDialog::HideNameFilterDetails);
}

void FileController::askToOpen()
{
    const QString filter = "Scenes, models and lessons (*.json *.md geometry.ini " + listModelFilePatterns().join(' ') +
                           ");;All files (*)";
    if (const QString path = askForFile("Open", filter); !path.isEmpty())
        open(path);
}

void FileController::askToOpenTrack()
{
    if (const QString path = QFileDialog::getExistingDirectory(&m_window, "Open a Racer track's directory");
        !path.isEmpty())
        open(path);
}

void FileController::askForSlide()
{
    const QString patterns = "*." + QString(QImageReader::supportedImageFormats().join(" *."));
    if (const QString path = askForFile("Choose a slide", "Images (" + patterns + ')'); !path.isEmpty())
        useSlide(path);
}

bool FileController::save()
{
    if (m_session.document.source().kind != DocumentSource::Kind::SceneFile)
        return saveAs();
    const QString path = m_session.document.source().name;
    if (!QFileInfo::exists(path) || hashFile(path) == m_session.document.source().fileHash)
        return saveTo(path);
    QMessageBox question(QMessageBox::Question, "Changed on disk",
                         QFileInfo(path).fileName() +
                             " may hold changes that this scene lacks. Overwriting the file would lose them.",
                         QMessageBox::Yes | QMessageBox::No | QMessageBox::Cancel, &m_window);
    question.setTextFormat(Qt::PlainText);
    question.button(QMessageBox::Yes)->setText("Save &as…");
    question.button(QMessageBox::No)->setText("&Overwrite");
    question.setDefaultButton(QMessageBox::Yes);
    const int answer = question.exec();
    return answer == QMessageBox::Yes ? saveAs() : answer == QMessageBox::No && saveTo(path);
}

bool FileController::saveAs()
{
    const QFileInfo source(m_session.document.source().isUserFile() ? m_session.document.source().name
                                                                    : QString("scene"));
    // The desktop's MIME type matches this extension.
    const QString name = source.suffix() == "json" ? source.fileName() : source.completeBaseName() + ".shadowlab.json";
    QFileDialog dialog(&m_window, "Save the scene", source.dir().filePath(name), "Scenes (*.json)");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("json");
    return dialog.exec() == QDialog::Accepted && saveTo(dialog.selectedFiles().first());
}

bool FileController::saveTo(const QString& path)
try {
    if (detectFileKind(path) != FileKind::Scene)
        throw InputError{.file = path, .cause = "A scene's name must end in .json.", .remedy = "Nothing was saved."};
    writeSceneFile(m_session.document.stateToSave(), path, m_session.document.source().metadata);
    m_session.document.markSaved(QFileInfo(path).absoluteFilePath(), hashFile(path));
    addRecentFile(m_session.document.source().name);
    m_session.document.notify({Notification::Kind::Information, "Saved " + path});
    return true;
} catch (const InputError& error) {
    m_session.document.notify({Notification::Kind::Error, error.message()});
    return false;
}

bool FileController::confirmDiscard()
{
    if (!m_session.document.hasUnsavedWork())
        return true;
    const auto answer =
        QMessageBox::question(&m_window, "Unsaved work", "The scene has changes that are not saved. Save them?",
                              QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void FileController::addModel(const QString& path)
{
    m_job.start("Adding " + QFileInfo(path).fileName(), [=, this](const Progress& progress) -> Job::Finish {
        Assets assets(progress);
        return [this, model = assets.model(path), warnings = assets.warnings()] {
            addObject(m_session, model);
            reportWarnings(warnings);
        };
    });
}

void FileController::askToAddModel()
{
    if (const QString path = askForFile("Add a model", modelFilter()); !path.isEmpty())
        addModel(path);
}

void FileController::replaceMeshInBackground(std::size_t index, const QString& name, MeshSource Object::* part,
                                             const std::function<MeshSource(const Object&, const Progress&)>& make)
{
    if (index >= m_session.state().scene.objects.size())
        return;
    m_job.start(
        name, [=, this, object = m_session.state().scene.objects[index]](const Progress& progress) -> Job::Finish {
            return [=, this, mesh = make(object, progress)] {
                m_session.document.edit(name, EditKind::Content, [&](SceneState& state) {
                    if (index < state.scene.objects.size() && state.scene.objects[index].source == object.source)
                        state.scene.objects[index].*part = mesh;
                });
            };
        });
}

void FileController::askForShadowModel(std::size_t object)
{
    if (const QString path = askForFile("Choose a shadow model", modelFilter()); !path.isEmpty())
        replaceMeshInBackground(
            object, "Set the shadow model", &Object::shadowModel,
            [path](const Object&, const Progress& progress) { return Assets(progress).model(path); });
}

void FileController::generateShadowModel(std::size_t object, Index triangles)
{
    replaceMeshInBackground(
        object, "Make a shadow model", &Object::shadowModel, [triangles](const Object& visible, const Progress&) {
            return triangles < visible.mesh().triangleCount() ? makeSimplifiedShadowModel(visible, triangles)
                                                              : MeshSource();
        });
}

void FileController::flipFaces(std::size_t object)
{
    replaceMeshInBackground(object, "Flip the faces", &Object::source,
                            [](const Object& before, const Progress&) { return flipped(before.source); });
}

} // namespace shadowlab
