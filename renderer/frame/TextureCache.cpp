#include "renderer/frame/TextureCache.h"

#include "renderer/core/InputError.h"
#include "renderer/frame/GlNames.h"
#include "renderer/frame/Mipmaps.h"
#include "renderer/gl/GlErrors.h"

#include <QImage>

#include <algorithm>
#include <cassert>
#include <ranges>
#include <set>

namespace shadowlab {
namespace {

GLenum getTextureTarget(const TextureDesc& image)
{
    return image.cube ? GL_TEXTURE_CUBE_MAP : image.layers > 1 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

GLenum getFaceTarget(const TextureDesc& image, int face)
{
    return image.cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : GL_TEXTURE_2D;
}

/// Uploads use a texture unit that no shader reads, so that they do not change any input binding.
void bindForUpload(GLenum binding, const GlTexture& texture)
{
    glActiveTexture(GL_TEXTURE15);
    glBindTexture(binding, texture.name());
}

void uploadLevel(int level, const QImage& rows)
{
    glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, rows.width(), rows.height(), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 rows.constBits());
    throwIfOutOfMemory(QString("a texture of %1 × %2").arg(rows.width()).arg(rows.height()));
}

} // namespace

TextureCache::Entry& TextureCache::getEntry(const TextureDesc& image)
{
    if (const auto found = std::ranges::find(m_images, image, &Entry::image); found != m_images.end()) {
        found->used = true;
        return *found;
    }
    return m_images.emplace_back(Entry{image});
}

const std::shared_ptr<TextureCache::TextureStorage>& TextureCache::getStorage(const TextureDesc& image)
{
    Entry& entry = getEntry(image);
    if (!entry.storage)
        entry.storage = allocate(image);
    return entry.storage;
}

std::shared_ptr<TextureCache::TextureStorage> TextureCache::allocate(const TextureDesc& image) const
{
    auto storage = std::make_shared<TextureStorage>();
    storage->name = storage->texture.name();
    storage->size = image.size;
    bindForUpload(getTextureTarget(image), storage->texture);
    glTexParameteri(getTextureTarget(image), GL_TEXTURE_MAX_LEVEL, 0);
    const auto [internal, layout, type] = glName(image.format);
    if (image.layers > 1)
        glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GLint(internal.value), image.size.x, image.size.y, image.layers, 0,
                     layout.value, type.value, nullptr);
    else
        for (int face = 0; face < image.faces(); ++face)
            glTexImage2D(getFaceTarget(image, face), 0, GLint(internal.value), image.size.x, image.size.y, 0,
                         layout.value, type.value, nullptr);
    if (glGetError() != GL_NO_ERROR)
        throw InputError{.cause = QString("The graphics driver cannot make the %1 at %2 × %3%4.")
                                      .arg(image.name.section('/', -1))
                                      .arg(image.size.x)
                                      .arg(image.size.y)
                                      .arg(image.faces() > 1 ? QString(", %1 times over").arg(image.faces()) : ""),
                         .remedy =
                             QString("Use a smaller size. Its limit is %1, if memory allows.").arg(m_maxTextureSize)};
    return storage;
}

GLuint TextureCache::getUploadedTexture(const SharedImage& sourceImage, bool mipmaps)
{
    auto entry = m_uploadedTextures.find(sourceImage);
    if (entry == m_uploadedTextures.end()) {
        const QSize limit(m_maxTextureSize, m_maxTextureSize);
        const QImage rows = sourceImage->scaled(sourceImage->size().boundedTo(limit)).mirrored();
        GlTexture texture;
        bindForUpload(GL_TEXTURE_2D, texture);
        for (const auto& [level, image] : std::views::enumerate(mipmaps ? generateMipmaps(rows) : std::vector{rows}))
            uploadLevel(int(level), image);
        entry = m_uploadedTextures.emplace(sourceImage, std::move(texture)).first;
    }
    return entry->second.name();
}

GLuint TextureCache::getSampler(const SamplerState& sampling)
{
    const auto [entry, isNew] = m_samplers.try_emplace(sampling);
    const GLuint name = entry->second.name();
    if (isNew) {
        const glm::vec4 white(1);
        glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, GLint(glName(sampling.filter).value));
        glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, GLint(glName(sampling.getMagnificationFilter()).value));
        for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_R})
            glSamplerParameteri(name, axis, GLint(glName(sampling.wrap).value));
        glSamplerParameteri(name, GL_TEXTURE_WRAP_T, GLint(glName(sampling.wrapT.value_or(sampling.wrap)).value));
        if (sampling.isAnisotropic && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"))
            glSamplerParameterf(name, GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
        glSamplerParameterfv(name, GL_TEXTURE_BORDER_COLOR, &white.x);
        glSamplerParameteri(name, GL_TEXTURE_COMPARE_MODE, sampling.compare ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
        glSamplerParameteri(name, GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL);
    }
    return name;
}

void TextureCache::bindInput(const TextureBinding& input, int unit)
{
    GLenum binding = GL_TEXTURE_2D;
    GLuint texture = 0;
    if (const TextureDesc* image = std::get_if<TextureDesc>(&input.source)) {
        binding = getTextureTarget(*image);
        texture = getEntry(*image).storage->name;
    } else if (const SharedImage* sourceImage = std::get_if<SharedImage>(&input.source)) {
        texture = getUploadedTexture(*sourceImage, true);
    } else {
        texture = getUploadedTexture(std::get<SharedLazy<SharedImage>>(input.source)->get(), false);
    }
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(binding, texture);
    glBindSampler(unit, getSampler(input.sampling));
}

GLuint TextureCache::bindTarget(const RenderTarget& target)
{
    const std::vector<TextureDesc> images = target.images();
    std::vector<GLuint> key;
    key.reserve(images.size() + 1);
    for (const TextureDesc& image : images)
        key.push_back(getStorage(image)->name);
    key.push_back(target.cubeFace);

    const auto [entry, isNew] = m_framebuffers.try_emplace(key);
    glBindFramebuffer(GL_FRAMEBUFFER, entry->second.name());
    if (!isNew)
        return entry->second.name();
    std::vector<GLenum> drawBuffers;
    for (std::size_t i = 0; i < images.size(); ++i) {
        const GLenum point = attachmentPoint(images[i].format, int(i));
        if (images[i].layers > 1)
            glFramebufferTextureLayer(GL_FRAMEBUFFER, point, key[i], 0, target.cubeFace);
        else
            glFramebufferTexture2D(GL_FRAMEBUFFER, point, getFaceTarget(images[i], target.cubeFace), key[i], 0);
        if (!isDepthFormat(images[i].format))
            drawBuffers.push_back(point);
    }
    if (drawBuffers.empty())
        drawBuffers.push_back(GL_NONE);
    glDrawBuffers(GLsizei(drawBuffers.size()), drawBuffers.data());
    glReadBuffer(drawBuffers.front());
    return entry->second.name();
}

void TextureCache::prepareToWrite(const RenderTarget& target, bool replaced)
{
    for (const TextureDesc& image : target.images()) {
        Entry& entry = getEntry(image);
        entry.versions[image.faces() > 1 ? target.cubeFace : 0] = ++m_writeCount;
        // The entry and m_sharedTextures hold two of the references.
        if (entry.storage.use_count() <= 2)
            continue;
        const GLuint before = bindTarget(RenderTarget::fromTexture(image));
        const auto spare = std::ranges::find_if(
            m_sharedTextures, [&](const auto& other) { return other.use_count() == 1 && other->size == image.size; });
        entry.storage = spare != m_sharedTextures.end() ? *spare : allocate(image);
        if (!replaced)
            blit(before, image.size, image);
    }
}

void TextureCache::copy(const TextureDesc& source, int cubeFace, const TextureDesc& destination)
{
    const GLuint framebuffer = bindTarget(RenderTarget::fromTexture(source, cubeFace));
    prepareToWrite(RenderTarget::fromTexture(destination), true);
    blit(framebuffer, source.size, destination);
}

void TextureCache::blit(GLuint source, glm::ivec2 sourceSize, const TextureDesc& destination)
{
    bindTarget(RenderTarget::fromTexture(destination));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source);
    glDisable(GL_SCISSOR_TEST);
    const GLbitfield stencil = destination.format == Format::Depth24Stencil8 ? GL_STENCIL_BUFFER_BIT : 0;
    glBlitFramebuffer(0, 0, sourceSize.x, sourceSize.y, 0, 0, destination.size.x, destination.size.y,
                      isDepthFormat(destination.format) ? GL_DEPTH_BUFFER_BIT | stencil : GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

std::shared_ptr<const SharedTexture> TextureCache::share(const TextureDesc& image)
{
    assert(image.format == Format::Rgba8 && !image.cube);
    const std::shared_ptr<TextureStorage>& storage = getStorage(image);
    if (!std::ranges::contains(m_sharedTextures, storage))
        m_sharedTextures.push_back(storage);
    return storage;
}

void TextureCache::dropUnused()
{
    std::set<GLuint> dropped;
    m_images.remove_if([&](Entry& entry) {
        if (!entry.used && entry.storage)
            dropped.insert(entry.storage->name);
        return !std::exchange(entry.used, false);
    });
    std::erase_if(m_sharedTextures, [&](const auto& storage) {
        const auto hasSameSize = [&](const Entry& entry) { return entry.image.size == storage->size; };
        constexpr int maxIdleFrames = 8;
        storage->idleFrames = storage.use_count() == 1 ? storage->idleFrames + 1 : 0;
        const bool isExpired = storage->idleFrames > (std::ranges::any_of(m_images, hasSameSize) ? maxIdleFrames : 0);
        if (isExpired)
            dropped.insert(storage->name);
        return isExpired;
    });
    // OpenGL reuses the names of deleted textures, so delete the framebuffers that are keyed by them.
    std::erase_if(m_framebuffers, [&](const auto& entry) {
        return std::any_of(entry.first.begin(), entry.first.end() - 1,
                           [&](GLuint name) { return dropped.contains(name); });
    });
    std::erase_if(m_uploadedTextures, [](const auto& entry) { return entry.first.expired(); });
}

} // namespace shadowlab
