#include "widgets/files/Autosave.h"

#include "renderer/io/Files.h"
#include "renderer/io/OpenFile.h"
#include "renderer/io/SceneReader.h"
#include "renderer/io/SceneWriter.h"

#include <QDir>
#include <QJsonDocument>
#include <QMessageBox>
#include <QPushButton>
#include <QStandardPaths>
#include <QUuid>

namespace shadowlab {
namespace {

const QString unreadableSuffix = ".unreadable.json";

QDir recoveryDirectory()
{
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"};
}

/// A copy that does not open is renamed, or it would fail at every start and hide the older ones.
SceneState readCopy(const QString& path, SceneMetadata& metadata, const Progress& progress)
try {
    Assets assets(progress);
    return readSceneFile(path, assets, &metadata);
} catch (const InputError& error) {
    const QString newPath = recoveryDirectory().filePath(QFileInfo(path).completeBaseName() + unreadableSuffix);
    throw InputError{.cause = "Unsaved work from an earlier run could not be recovered. " + error.message(),
                     .remedy = "It is kept as " + (QFile::rename(path, newPath) ? newPath : path)};
}

/// Undefined for a damaged copy, which readCopy() reports.
QJsonValue readCopyJson(const QString& path)
try {
    return JsonField::parse(readText(path)).json();
} catch (const InputError&) {
    return QJsonValue::Undefined;
}

/// Empty if the file is still the version that the copy derives from.
QString describeVersionConflict(const DocumentSource& source)
{
    if (source.kind != DocumentSource::Kind::SceneFile || !QFileInfo::exists(source.name) ||
        hashFile(source.name) == source.fileHash)
        return {};
    return QString(" %1 %2 been saved since, with changes that this work lacks.")
        .arg(QFileInfo(source.name).fileName(), source.fileHash.isEmpty() ? "may have" : "has");
}

} // namespace

struct Autosave::RecoveryCopy {
    QString path;
    std::shared_ptr<QLockFile> lock;
    DocumentSource source;
    bool isLegacy; ///< Version 0.2 stored the source's path as the title, and no hash.
};

Autosave::Autosave(Document& document)
    : m_document(document), m_path(recoveryDirectory().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json")),
      m_lock(m_path + ".lock")
{
    connect(&document, &Document::revisionChanged, this, [this] {
        if (!m_writeTimer.isActive())
            m_writeTimer.start();
    });
}

Autosave::~Autosave()
{
    QFile::remove(m_path);
}

void Autosave::writeCopy()
try {
    if (!m_document.hasUnsavedWork()) {
        QFile::remove(m_path);
        return;
    }
    recoveryDirectory().mkpath(".");
    if (!m_lock.isLocked())
        m_lock.tryLock();
    const DocumentSource& source = m_document.source();
    QJsonObject json = toJson(m_document.stateToSave(), recoveryDirectory().path(), source.metadata);
    json["recovery"] =
        QJsonObject{{"file", source.isUserFile() ? source.name : QString()}, {"sha256", source.fileHash}};
    writeFile(m_path, QJsonDocument(json).toJson());
} catch (const InputError& error) {
    if (!std::exchange(m_hasWarned, true))
        m_document.notify({Notification::Kind::Warning,
                           "Your work would not survive a crash, so save it soon. " + error.file + ": " + error.cause});
}

std::optional<Autosave::RecoveryCopy> Autosave::findAbandonedCopy(const QString& sourcePath)
{
    for (const QFileInfo& file : recoveryDirectory().entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        const QString path = file.filePath();
        const auto lock = std::make_shared<QLockFile>(path + ".lock");
        // A lock is stale only when its process has exited, however old it is.
        lock->setStaleLockTime(0);
        if (path.endsWith(unreadableSuffix) || !lock->tryLock())
            continue;
        const QJsonValue json = readCopyJson(path), recovery = json["recovery"];
        const bool isLegacy = recovery.isUndefined();
        const QString name = (isLegacy ? json["title"] : recovery["file"]).toString();
        if (!sourcePath.isEmpty() && QFileInfo(name) != QFileInfo(sourcePath))
            continue;
        const auto kind =
            detectFileKind(name) == FileKind::Scene ? DocumentSource::Kind::SceneFile : DocumentSource::Kind::Imported;
        return RecoveryCopy{
            path, lock, {kind, name.isEmpty() ? "recovered" : name, recovery["sha256"].toString()}, isLegacy};
    }
    return std::nullopt;
}

void Autosave::restoreCopy(const RecoveryCopy& copy, Job& job)
{
    job.start("Recovering unsaved work", [this, copy](const Progress& progress) -> Job::Finish {
        DocumentSource source = copy.source;
        const SceneState state = readCopy(copy.path, source.metadata, progress);
        if (copy.isLegacy)
            source.metadata = {.title = readCopyJson(source.name)["title"].toVariant().toJsonValue()};
        return [=, this] {
            if (m_document.hasUnsavedWork())
                return;
            m_document.replace(state, source);
            m_document.markUnsaved();
            writeCopy();
            if (QFile::exists(m_path))
                QFile::remove(copy.path);
            copy.lock->unlock();
            m_document.notify({Notification::Kind::Warning,
                               "ShadowLab did not close properly. Your unsaved work is recovered: save it to keep it." +
                                   describeVersionConflict(source)});
        };
    });
}

bool Autosave::recover(Job& job)
{
    const std::optional<RecoveryCopy> copy = findAbandonedCopy();
    if (copy)
        restoreCopy(*copy, job);
    return copy.has_value();
}

void Autosave::offerRecovery(const QString& path, Job& job, QWidget& dialogParent)
{
    const std::optional<RecoveryCopy> copy = findAbandonedCopy(path);
    if (!copy)
        return;
    const QString time = QLocale().toString(QFileInfo(copy->path).lastModified(), QLocale::ShortFormat);
    QMessageBox question(QMessageBox::Question, "Unsaved work",
                         QString("ShadowLab did not close properly, and kept your unsaved changes to %1 from %2.")
                                 .arg(QFileInfo(path).fileName(), time) +
                             describeVersionConflict(copy->source),
                         QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel, &dialogParent);
    question.setTextFormat(Qt::PlainText);
    question.button(QMessageBox::Open)->setText("&Restore them");
    question.button(QMessageBox::Discard)->setText("&Delete them");
    question.button(QMessageBox::Cancel)->setText("Decide &later");
    question.setDefaultButton(QMessageBox::Open);
    const int answer = question.exec();
    if (answer == QMessageBox::Open)
        restoreCopy(*copy, job);
    else if (answer == QMessageBox::Discard)
        QFile::remove(copy->path);
}

} // namespace shadowlab
