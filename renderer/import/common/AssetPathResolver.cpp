#include "renderer/import/common/AssetPathResolver.h"

#include "renderer/import/common/InputFile.h"
#include "renderer/import/common/PathSandbox.h"

#include <QDir>
#include <QFileInfo>
#include <QUrl>

#include <algorithm>

namespace shadowlab {
namespace {

// Bounds on the search by file name, since the model may be in a large tree such as a home directory.
constexpr qsizetype maxSearchEntryCount = 20'000;
constexpr int maxSearchDepth = 4;
constexpr qsizetype maxPathComponentCount = 32;

QString normalizeReference(const QString& reference)
{
    return reference.trimmed().remove('"').replace('\\', '/');
}

/// Compares case-insensitively. A space matches an underscore, which model sites substitute, and U+FFFD in `expected`
/// matches any character.
bool matchesFileName(const QString& expected, const QString& actual)
{
    const auto foldCharacter = [](QChar character) { return character == ' ' ? QChar('_') : character.toCaseFolded(); };
    return std::ranges::equal(
        expected.normalized(QString::NormalizationForm_C), actual.normalized(QString::NormalizationForm_C),
        [&](QChar a, QChar b) { return a == QChar::ReplacementCharacter || foldCharacter(a) == foldCharacter(b); });
}

bool isTextureDirectoryName(const QString& directory)
{
    static const QStringList names{"textures", "texture", "tex", "maps", "images", "materials", "sourceimages"};
    return names.contains(directory, Qt::CaseInsensitive);
}

/// Ranks `path` as a match for `reference`: by the whole file name, and then by the names of the enclosing directories.
/// Returns nothing if the file names differ in more than the extension.
std::optional<std::pair<bool, qsizetype>> rankImageMatch(const QString& reference, const QString& path)
{
    const auto getStem = [](const QString& file) { return file.left(file.lastIndexOf('.')); };
    const QString expectedName = extractFileName(reference), actualName = path.mid(path.lastIndexOf('/') + 1);
    const bool isSameName = matchesFileName(expectedName, actualName);
    static const QStringList undecodableExtensions{"dds", "ktx", "ktx2", "exr", "hdr", "psd"};
    if (!isSameName && (!matchesFileName(getStem(expectedName), getStem(actualName)) ||
                        undecodableExtensions.contains(getExtension(path))))
        return {};
    const QStringList expected = normalizeReference(reference).split('/'), actual = path.split('/');
    const auto mismatch =
        std::mismatch(expected.rbegin() + 1, expected.rend(), actual.rbegin() + 1, actual.rend(), matchesFileName);
    return std::pair(isSameName, mismatch.first - expected.rbegin());
}

bool haveSameContents(const QString& firstPath, const QString& secondPath)
{
    const qint64 size = QFileInfo(firstPath).size();
    return size == QFileInfo(secondPath).size() && size <= limits::maxFileBytes &&
           readFileHeader(firstPath, size) == readFileHeader(secondPath, size);
}

} // namespace

QString extractFileName(const QString& reference)
{
    return QUrl::fromPercentEncoding(normalizeReference(reference).section('/', -1).toUtf8());
}

AssetPathResolver::AssetPathResolver(const QString& modelPath)
    : m_modelDirectory(QFileInfo(modelPath).absoluteDir().canonicalPath()),
      m_root(PathSandbox::isPathAllowed(QFileInfo(m_modelDirectory).path()) ? QFileInfo(m_modelDirectory).path()
                                                                            : m_modelDirectory),
      m_imageDirectories{m_modelDirectory, m_root}
{
    if (!m_root.endsWith('/'))
        m_root += '/';
}

void AssetPathResolver::addImageSearchPath(const QString& path)
{
    const QString directory = QFileInfo(path).path();
    m_imageDirectories.removeAll(directory);
    m_imageDirectories.prepend(directory);
}

std::optional<QString> AssetPathResolver::resolveFile(const QString& name)
{
    return resolveInDirectories({m_modelDirectory}, name);
}

QStringList AssetPathResolver::findImages(const QString& name)
{
    if (auto found = resolveInDirectories(m_imageDirectories, name); found && hasImageExtension(*found))
        return {*found};
    QStringList matches;
    std::optional<std::pair<bool, qsizetype>> bestRank;
    for (const QString& path : listNearbyImages()) {
        const auto rank = rankImageMatch(name, path);
        if (rank > bestRank) {
            bestRank = rank;
            matches = QStringList{path};
        } else if (rank && rank == bestRank && !haveSameContents(matches.first(), path)) {
            matches << path;
        }
    }
    return matches;
}

QStringList AssetPathResolver::makeRelative(QStringList paths) const
{
    for (QString& path : paths)
        path = QDir(m_modelDirectory).relativeFilePath(path);
    return paths;
}

bool AssetPathResolver::isUnderRoot(const QString& path) const
{
    return (QFileInfo(path).canonicalFilePath() + '/').startsWith(m_root);
}

const QStringList& AssetPathResolver::listDirectory(const QString& directory)
{
    if (!m_directoryCache.contains(directory))
        m_directoryCache[directory] = QDir(directory).entryList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name);
    return m_directoryCache[directory];
}

/// Matches `components` against directory listings, so that an untrusted path, such as a UNC path, is never passed to
/// the operating system.
std::optional<QString> AssetPathResolver::resolveComponents(QString directory, const QStringList& components)
{
    for (const QString& component : components) {
        if (component == "..") {
            directory = QFileInfo(directory).path();
        } else {
            const QStringList& entries = listDirectory(directory);
            auto entry = std::ranges::find(entries, component);
            const auto matches = [&](const QString& actual) { return matchesFileName(component, actual); };
            if (entry == entries.end() && std::ranges::count_if(entries, matches) == 1)
                entry = std::ranges::find_if(entries, matches);
            if (entry == entries.end())
                return {};
            directory = QDir(directory).filePath(*entry);
        }
        if (!isUnderRoot(directory))
            return {};
    }
    return QFileInfo(directory).isFile() ? std::optional(directory) : std::nullopt;
}

/// Tries successively shorter suffixes of the path, because its prefix may be specific to another machine.
std::optional<QString> AssetPathResolver::resolveInDirectories(const QStringList& directories, const QString& name)
{
    QStringList variants{normalizeReference(name), normalizeReference(QUrl::fromPercentEncoding(name.toUtf8()))};
    variants.removeDuplicates();
    for (const QString& variant : variants) {
        QStringList components = QDir::cleanPath(variant).split('/', Qt::SkipEmptyParts);
        for (components = components.last(std::min(components.size(), maxPathComponentCount)); !components.isEmpty();
             components.removeFirst())
            for (const QString& directory : directories)
                if (auto found = resolveComponents(directory, components))
                    return found;
    }
    return {};
}

/// In breadth-first order.
const QStringList& AssetPathResolver::listNearbyImages()
{
    if (m_nearbyImages)
        return *m_nearbyImages;
    QStringList pendingDirectories{m_modelDirectory}, images;
    for (const QString& entry : listDirectory(m_root))
        if (isTextureDirectoryName(entry) && isUnderRoot(m_root + entry))
            pendingDirectories << m_root + entry;

    qsizetype remainingEntries = maxSearchEntryCount;
    for (int depth = 0; depth < maxSearchDepth; ++depth) {
        for (const QString& directory : std::exchange(pendingDirectories, {})) {
            for (const QString& entry :
                 remainingEntries > 0 ? listDirectory(directory).mid(0, remainingEntries) : QStringList()) {
                --remainingEntries;
                const QFileInfo file(QDir(directory), entry);
                if (file.isDir() && !file.isSymLink())
                    pendingDirectories << file.filePath();
                else if (hasImageExtension(entry) && file.isFile() && isUnderRoot(file.filePath()))
                    images << file.filePath();
            }
        }
    }
    return m_nearbyImages.emplace(std::move(images));
}

} // namespace shadowlab
