#pragma once

#include "widgets/core/Job.h"
#include "widgets/course/LessonPlayer.h"
#include "widgets/files/FileWatcher.h"

namespace shadowlab {

/// Loads a lesson or playlist file in the background, and reloads it when it changes. On an error, the current lesson
/// is kept.
class LessonFile : public QObject {
    Q_OBJECT

public:
    /// `job` is shared by all file loads, so that the newest request cancels the others.
    LessonFile(LessonPlayer& player, Job& job);

    void open(const QString& path);

private:
    void watch();
    void reload();

    LessonPlayer& m_player;
    Job& m_job;
    QString m_requestedPath; ///< Set until the file opens or the step changes, so that fixing an invalid file opens it.
    FileWatcher m_watcher{200, [this] { m_job.isRunning() ? m_watcher.start() : reload(); }};
};

} // namespace shadowlab
