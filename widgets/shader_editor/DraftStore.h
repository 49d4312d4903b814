#pragma once

#include "widgets/files/FileWatcher.h"

#include <QDir>

#include <map>
#include <optional>

namespace shadowlab {

/// The user's edited shaders and answers, as ordinary files. Each change is written immediately, so that a crash loses
/// nothing, and external changes are reloaded.
class DraftStore : public QObject {
    Q_OBJECT

public:
    DraftStore();

    void reload();

    QStringList names() const;
    std::optional<QString> text(const QString& name) const;
    QString pathOf(const QString& name) const { return m_directory.filePath(name); }

    /// Throws InputError if writing fails. The text then stays in memory.
    void saveDraft(const QString& name, const QString& text);
    /// Retries the failed writes, and returns the names of those that fail again.
    QStringList savePendingDrafts();
    /// Moves the draft to a new file in the directory "reverted", and returns its path. Throws InputError.
    QString moveToReverted(const QString& name);

signals:
    void changedExternally();

private:
    void updateWatchedPaths();

    QDir m_directory;
    std::map<QString, QString> m_texts, m_savedTexts;
    FileWatcher m_watcher{100, [this] { reload(); }};
};

} // namespace shadowlab
