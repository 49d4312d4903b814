#pragma once

#include "renderer/import/common/AssetPathResolver.h"
#include "renderer/import/common/Limits.h"
#include "renderer/scene/Mesh.h"

#include <QImage>
#include <QSet>

namespace shadowlab {

/// An image file, or an image that is embedded in the model.
struct TextureSource {
    QString reference;              ///< A path as the model writes it, or a unique name for an embedded image.
    std::function<QImage()> decode; ///< Only for an embedded image. Throws InputError.
};

/// Loads and caches a model's textures, and records those that fail to load.
class TextureLoader {
public:
    /// Derives a texture from a decoded image. A null result discards the image without a warning.
    using Filter = std::function<QImage(QImage)>;

    /// Reports to `progress` for each image, so that many large images do not trigger the worker timeout.
    explicit TextureLoader(AssetPathResolver& resolver, Progress progress = {},
                           qint64 maxBytes = limits::maxTextureBytes)
        : m_resolver(resolver), m_progress(std::move(progress)), m_maxBytes(maxBytes)
    {
    }

    /// Returns null if the image is missing, cannot be decoded, or exceeds the memory limit. `variant` identifies
    /// `filter` in the cache.
    SharedImage load(const TextureSource& source, const QString& variant = {}, const Filter& filter = {});
    /// Returns white if the image cannot be loaded. The image is not kept.
    glm::vec4 loadMeanTexel(const TextureSource& source);
    bool isSameImage(const TextureSource& first, const TextureSource& second);

    void appendTo(ImportNotes& notes) const;

private:
    /// Returns the resolved path of a file or the name of an embedded image, or an empty string.
    QString resolveKey(const TextureSource& source);
    SharedImage decodeTexture(const TextureSource& source, const QString& key, const Filter& filter);
    void skipTexture(const QString& name, const QString& reason);

    AssetPathResolver& m_resolver;
    Progress m_progress;
    qint64 m_maxBytes, m_totalBytes = 0;
    QHash<QString, QString> m_pathsByReference;
    QHash<std::pair<QString, QString>, SharedImage> m_imagesByKeyAndVariant;
    QSet<QString> m_loadedKeys;
    QStringList m_unresolvedNames, m_namesOverLimit;
    ImportNotes m_notes;
};

} // namespace shadowlab
