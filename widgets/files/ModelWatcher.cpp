#include "widgets/files/ModelWatcher.h"

#include "renderer/io/Assets.h"

namespace shadowlab {
namespace {

std::pair<QDateTime, qint64> readFileStamp(const QString& path)
{
    const QFileInfo file(path);
    return {file.lastModified(), file.size()};
}

} // namespace

ModelWatcher::ModelWatcher(Document& document) : m_document(document)
{
    connect(&m_job, &Job::ended, &m_watcher, qOverload<>(&QTimer::start));
    connect(&document, &Document::revisionChanged, this, &ModelWatcher::updateWatchedPaths);
    connect(&document, &Document::replaced, this, [this] {
        m_job.cancel();
        m_stamps.clear();
        updateWatchedPaths();
    });
}

void ModelWatcher::updateWatchedPaths()
{
    // Directories are watched too, since many programs save by replacing the file.
    QSet<QString> neededPaths;
    for (const Object& object : m_document.state().scene.objects) {
        for (const QString& path : {object.source.model, object.shadowModel.model}) {
            // A lesson's models must be loaded by the lesson reader, which confines paths to the lesson's directory.
            if (path.isEmpty() || path.startsWith(':') || m_document.source().kind == DocumentSource::Kind::Lesson)
                continue;
            m_stamps.try_emplace(path, readFileStamp(path));
            neededPaths << path << QFileInfo(path).path();
        }
    }
    m_watcher.setPaths(neededPaths);
}

void ModelWatcher::reloadChangedModel()
{
    updateWatchedPaths();
    for (auto& [changed, stamp] : m_stamps) {
        if (m_job.isRunning() || !QFileInfo::exists(changed) || readFileStamp(changed) == stamp)
            continue;
        stamp = readFileStamp(changed);
        const QString name = QFileInfo(changed).fileName();
        m_job.start("Reloading " + name, [this, name, path = changed](const Progress& progress) -> Job::Finish {
            Assets assets(progress);
            return [this, name, model = assets.model(path), warnings = assets.warnings()] {
                m_document.reloadModel(model);
                m_document.notify(
                    {warnings.isEmpty() ? Notification::Kind::Information : Notification::Kind::Warning,
                     (QStringList{name + " changed on disk, and was read again."} + warnings).join('\n')});
            };
        });
    }
}

} // namespace shadowlab
