#pragma once

#include "widgets/core/SingleShotTimer.h"

#include <QFileInfo>
#include <QFileSystemWatcher>
#include <QSet>

namespace shadowlab {

/// Times out once after a burst of changes to its paths, since editors save in several writes.
class FileWatcher : public SingleShotTimer {
public:
    FileWatcher(int milliseconds, const std::function<void()>& onChanged) : SingleShotTimer(milliseconds, onChanged)
    {
        for (const auto signal : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged})
            connect(&m_watcher, signal, this, qOverload<>(&QTimer::start));
    }

    /// Call this again after each change: a file that is saved by replacing it is no longer watched.
    void setPaths(QSet<QString> paths)
    {
        for (const QString& path : m_watcher.files() + m_watcher.directories())
            if (!paths.remove(path))
                m_watcher.removePath(path);
        for (const QString& path : paths)
            if (QFileInfo::exists(path))
                m_watcher.addPath(path);
    }

private:
    QFileSystemWatcher m_watcher;
};

} // namespace shadowlab
