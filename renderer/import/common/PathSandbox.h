#pragma once

#include <QString>

namespace shadowlab {

/// While an instance exists, readers on this thread reject paths outside `directory`, after resolving symbolic links.
/// Qt resources remain accessible. The state is thread-local, not a parameter, so that no reader can omit it.
class PathSandbox {
public:
    /// An empty `directory` disables the sandbox.
    explicit PathSandbox(const QString& directory);
    ~PathSandbox();
    PathSandbox(const PathSandbox&) = delete;
    PathSandbox& operator=(const PathSandbox&) = delete;

    /// Empty if no sandbox is active.
    static QString rootDirectory();
    static bool isPathAllowed(const QString& path);
    /// Resolves `reference` against `baseDirectory`. Throws InputError if the result is outside the sandbox.
    static QString resolvePath(const QString& baseDirectory, QString reference);

private:
    QString m_previousRoot;
};

} // namespace shadowlab
