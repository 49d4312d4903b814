#include "widgets/course/LessonFile.h"
#include "lessons/LessonLoader.h"

#include <QFileInfo>

namespace shadowlab {

LessonFile::LessonFile(LessonPlayer& player, Job& job) : m_player(player), m_job(job)
{
    connect(&player, &LessonPlayer::stepApplied, this, [this] {
        m_requestedPath.clear();
        watch();
    });
}

void LessonFile::open(const QString& path)
{
    m_requestedPath = QFileInfo(path).absoluteFilePath();
    reload();
}

void LessonFile::reload()
{
    const bool isNew = !m_requestedPath.isEmpty();
    const QString path = isNew ? m_requestedPath : m_player.playlist().path;
    if (path.isEmpty())
        return;
    watch();
    m_job.start("Opening " + QFileInfo(path).fileName(), [=, this](const Progress& progress) -> Job::Finish {
        return [=, this, playlist = openPlaylist(path, progress)] {
            if (isNew)
                m_player.start(playlist, 0, 0);
            else if (playlist.path == m_player.playlist().path)
                m_player.reload(playlist);
        };
    });
}

void LessonFile::watch()
{
    QSet<QString> paths{m_requestedPath, m_player.playlist().path};
    for (const Lesson& lesson : m_player.playlist().lessons)
        if (!lesson.isBuiltIn())
            paths << lesson.path;
    m_watcher.setPaths(paths);
}

} // namespace shadowlab
