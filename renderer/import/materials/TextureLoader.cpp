#include "renderer/import/materials/TextureLoader.h"

#include "renderer/core/InputError.h"
#include "renderer/import/common/InputFile.h"
#include "renderer/import/common/MessageFormat.h"
#include "renderer/import/images/Images.h"
#include "renderer/import/images/TexelOperations.h"

namespace shadowlab {

QString TextureLoader::resolveKey(const TextureSource& source)
{
    if (source.decode)
        return source.reference;
    if (m_pathsByReference.contains(source.reference))
        return m_pathsByReference[source.reference];
    const QString name = extractFileName(source.reference);
    const QStringList paths = m_resolver.findImages(source.reference);
    if (paths.size() > 1)
        skipTexture(name, QString("Its name matches several files: %1. Put the right one in the model's directory.")
                              .arg(formatNameList(m_resolver.makeRelative(paths))));
    else if (paths.isEmpty() && !name.isEmpty() && !m_unresolvedNames.contains(name, Qt::CaseInsensitive))
        m_unresolvedNames << name;
    return m_pathsByReference[source.reference] = paths.size() == 1 ? paths.first() : QString();
}

bool TextureLoader::isSameImage(const TextureSource& first, const TextureSource& second)
{
    const QString key = resolveKey(first);
    return !key.isEmpty() && key == resolveKey(second);
}

SharedImage TextureLoader::load(const TextureSource& source, const QString& variant, const Filter& filter)
{
    const std::pair cacheKey(resolveKey(source), variant);
    if (!cacheKey.first.isEmpty() && !m_imagesByKeyAndVariant.contains(cacheKey))
        m_imagesByKeyAndVariant.insert(cacheKey, decodeTexture(source, cacheKey.first, filter));
    return m_imagesByKeyAndVariant.value(cacheKey);
}

glm::vec4 TextureLoader::loadMeanTexel(const TextureSource& source)
{
    const SharedImage mean = load(source, "mean", [](const QImage& decoded) {
        QImage texel(1, 1, QImage::Format_RGBA8888);
        *reinterpret_cast<glm::u8vec4*>(texel.bits()) = computeMeanTexel(decoded) * 255.f + 0.5f;
        return texel;
    });
    return mean ? computeMeanTexel(*mean) : glm::vec4(1);
}

SharedImage TextureLoader::decodeTexture(const TextureSource& source, const QString& key, const Filter& filter)
try {
    constexpr double textureStageFraction = 0.8;
    m_progress.report("Reading textures", textureStageFraction);
    if (m_totalBytes >= m_maxBytes) {
        m_namesOverLimit << extractFileName(source.reference);
        return nullptr;
    }
    QImage image = source.decode ? source.decode() : decodeImage(readFile(key), getExtension(key));
    if (filter)
        image = filter(std::move(image));
    if (image.isNull())
        return nullptr;
    SharedImage texture = convertToTexture(std::move(image));
    m_totalBytes += texture->sizeInBytes();
    m_loadedKeys << key;
    return texture;
} catch (const InputError& error) {
    skipTexture(extractFileName(source.reference), error.cause + ' ' + error.remedy);
    return nullptr;
}

void TextureLoader::skipTexture(const QString& name, const QString& reason)
{
    m_notes.missingTextures << name;
    m_notes.warnings << QString("Skipped the texture %1. %2").arg(name, reason);
}

void TextureLoader::appendTo(ImportNotes& notes) const
{
    notes.loadedTextures += int(m_loadedKeys.size());
    notes.missingTextures << m_unresolvedNames << m_notes.missingTextures << m_namesOverLimit;
    notes.missingTextures.removeDuplicates();
    notes.warnings << m_notes.warnings
                   << makeListWarning("Texture memory has reached the limit of " + formatByteSize(m_maxBytes) +
                                          ". Skipped %1. Downscale the textures.",
                                      m_namesOverLimit);
    notes.warnings.removeDuplicates();
    if (m_unresolvedNames.size() == 1)
        notes.warnings
            << QString("The texture %1 was not found. Put it in the model's directory.").arg(m_unresolvedNames.first());
    else if (m_unresolvedNames.size() > 1)
        notes.warnings << QString("%1 were not found: %2. Put them in the model's directory.")
                              .arg(pluralize(m_unresolvedNames.size(), "texture"), formatNameList(m_unresolvedNames));
}

} // namespace shadowlab
