#pragma once

#include "widgets/core/Document.h"
#include "widgets/core/Job.h"
#include "widgets/files/FileWatcher.h"

#include <QDateTime>

namespace shadowlab {

/// Reads a model again when its file changes, or when a missing one appears.
class ModelWatcher : public QObject {
    Q_OBJECT

public:
    explicit ModelWatcher(Document& document);

    Job& job() { return m_job; }

private:
    void updateWatchedPaths();
    void reloadChangedModel();

    Document& m_document;
    std::map<QString, std::pair<QDateTime, qint64>> m_stamps; ///< Each file's modification time and size.
    FileWatcher m_watcher{400, [this] { reloadChangedModel(); }};
    Job m_job;
};

} // namespace shadowlab
