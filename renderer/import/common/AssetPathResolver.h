#pragma once

#include <QHash>
#include <QStringList>

#include <optional>

namespace shadowlab {

/// Resolves the file references in a model, tolerating backslashes, case differences, percent-encoding and absolute
/// paths from another machine. Returns only regular files under the parent of the model's directory, or under the
/// model's directory if PathSandbox excludes the parent.
class AssetPathResolver {
public:
    explicit AssetPathResolver(const QString& modelPath);

    /// Resolves a material library, buffer or other dependency relative to the model's directory. Other directories are
    /// not searched, because a file of the same name there would belong to another model.
    std::optional<QString> resolveFile(const QString& name);

    /// Also searches subdirectories and sibling directories such as "textures", and accepts other image extensions.
    /// Returns several paths if different files match equally well.
    QStringList findImages(const QString& name);
    /// Makes each path relative to the model's directory.
    QStringList makeRelative(QStringList paths) const;

    /// Puts the directory that contains the file `path` first in the image search order.
    void addImageSearchPath(const QString& path);

private:
    const QStringList& listDirectory(const QString& directory);
    const QStringList& listNearbyImages();
    std::optional<QString> resolveComponents(QString directory, const QStringList& components);
    std::optional<QString> resolveInDirectories(const QStringList& directories, const QString& name);
    bool isUnderRoot(const QString& path) const;

    QString m_modelDirectory;
    QString m_root; ///< Ends in a slash.
    QStringList m_imageDirectories;
    QHash<QString, QStringList> m_directoryCache;
    std::optional<QStringList> m_nearbyImages;
};

/// Returns the percent-decoded last component of a POSIX or Windows path.
QString extractFileName(const QString& reference);

} // namespace shadowlab
