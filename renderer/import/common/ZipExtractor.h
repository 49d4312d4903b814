#pragma once

#include "renderer/core/Progress.h"

#include <memory>

struct zip;

namespace shadowlab {

/// Extracts zip archives. The size and entry limits apply to the total over all calls. Throws InputError.
class ZipExtractor {
public:
    explicit ZipExtractor(Progress progress = {}) : m_progress(std::move(progress)) {}

    /// Checks the entries' count, declared sizes and encodings without extracting, for formats such as ZAE that Assimp
    /// extracts itself.
    void checkLimits(const QString& path);
    /// Writes only regular files, and only under `directory`.
    void extract(const QString& path, const QString& directory);

private:
    Progress m_progress;
    quint64 m_totalBytes = 0;
    qint64 m_entryCount = 0;
};

/// Reads the entries of one zip archive into memory, within the limits of ZipExtractor. Throws InputError.
class ZipArchive {
public:
    explicit ZipArchive(const QString& path);

    /// `name` is compared case-insensitively, and may be percent-encoded or begin with a slash.
    QByteArray readEntry(const QString& name) const;

private:
    std::shared_ptr<zip> m_zip;
};

} // namespace shadowlab
