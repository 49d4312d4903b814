#pragma once

#include "widgets/core/Document.h"
#include "widgets/core/Job.h"
#include "widgets/core/SingleShotTimer.h"

#include <QLockFile>

namespace shadowlab {

/// Writes a recovery copy of unsaved work, and restores the copies that crashes left behind. Each process has its own
/// copy and holds a lock on it.
class Autosave : public QObject {
    Q_OBJECT

public:
    explicit Autosave(Document& document);
    /// Removes this process's copy.
    ~Autosave() override;

    /// Starts to open the newest abandoned copy through `job`. Returns whether there is one.
    bool recover(Job& job);
    /// If `path` has an abandoned copy, asks whether to restore it through `job`, delete it or keep it.
    void offerRecovery(const QString& path, Job& job, QWidget& dialogParent);

private:
    struct RecoveryCopy;
    /// The newest that no process has locked. With a `sourcePath`, only copies of that file are considered.
    static std::optional<RecoveryCopy> findAbandonedCopy(const QString& sourcePath = {});
    void restoreCopy(const RecoveryCopy& copy, Job& job);
    void writeCopy();

    Document& m_document;
    QString m_path;
    QLockFile m_lock;
    SingleShotTimer m_writeTimer{500, [this] { writeCopy(); }};
    bool m_hasWarned = false;
};

} // namespace shadowlab
