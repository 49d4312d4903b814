#include "renderer/import/common/PathSandbox.h"

#include "renderer/core/InputError.h"

#include <QDir>
#include <QFileInfo>

#include <utility>

namespace shadowlab {
namespace {

thread_local QString sandboxRoot;

bool isUnderDirectory(const QString& directory, const QString& path)
{
    return (path + '/').startsWith(directory.endsWith('/') ? directory : directory + '/');
}

} // namespace

PathSandbox::PathSandbox(const QString& directory) : m_previousRoot(std::exchange(sandboxRoot, directory)) {}

PathSandbox::~PathSandbox()
{
    sandboxRoot = m_previousRoot;
}

QString PathSandbox::rootDirectory()
{
    return sandboxRoot;
}

bool PathSandbox::isPathAllowed(const QString& path)
{
    if (sandboxRoot.isEmpty() || path.startsWith(":/"))
        return true;
    // Check lexically before accessing the file system, because even stat() can mount a network share.
    const QString canonicalRoot = QFileInfo(sandboxRoot).canonicalFilePath(), lexicalPath = QDir::cleanPath(path);
    if (!isUnderDirectory(sandboxRoot, lexicalPath) && !isUnderDirectory(canonicalRoot, lexicalPath))
        return false;
    const QString canonicalPath = QFileInfo(path).canonicalFilePath();
    return canonicalPath.isEmpty() || isUnderDirectory(canonicalRoot, canonicalPath);
}

QString PathSandbox::resolvePath(const QString& baseDirectory, QString reference)
{
    QString path = QDir::cleanPath(QDir(baseDirectory).absoluteFilePath(reference.replace('\\', '/')));
    if (!isPathAllowed(path))
        throw InputError{.cause = QString("\"%1\" is outside the lesson's directory.").arg(reference),
                         .remedy = "Move the file into the lesson's directory."};
    return path;
}

} // namespace shadowlab
