#pragma once

#include "renderer/frame/TextureDesc.h"
#include "renderer/gl/Handle.h"

#include <list>
#include <map>

namespace shadowlab {

/// Owns the OpenGL textures of render targets and source images, and their framebuffers and samplers.
class TextureCache {
public:
    explicit TextureCache(int maxTextureSize) : m_maxTextureSize(maxTextureSize) {}

    /// For drawing and for reading back. Returns the framebuffer.
    /// Throws InputError if the driver cannot make one of its images.
    GLuint bindTarget(const RenderTarget& target);
    void bindInput(const TextureBinding& input, int unit);

    /// A counter that changes whenever `cubeFace` of `image` is written. Calling this also marks the image as used.
    std::uint64_t& version(const TextureDesc& image, int cubeFace) { return getEntry(image).versions[cubeFace]; }
    /// Call before drawing to `target`. A texture that share() has shared is copied on write; the copy of its contents
    /// is skipped if they will be `replaced`.
    void prepareToWrite(const RenderTarget& target, bool replaced);
    /// Stretches one face of an image over another image of the same format.
    void copy(const TextureDesc& source, int cubeFace, const TextureDesc& destination);
    /// Shares the texture of an RGBA8 `image` without copying it.
    std::shared_ptr<const SharedTexture> share(const TextureDesc& image);

    /// Frees the textures that were unused since the last call, and those whose source image has been destroyed.
    void dropUnused();

private:
    struct TextureStorage : SharedTexture {
        GlTexture texture;
        int idleFrames = 0;
    };
    struct Entry {
        TextureDesc image;
        std::shared_ptr<TextureStorage> storage;
        std::array<std::uint64_t, 6> versions{};
        bool used = true;
    };
    std::shared_ptr<TextureStorage> allocate(const TextureDesc& image) const;
    Entry& getEntry(const TextureDesc& image);
    /// Allocates the texture on first use.
    const std::shared_ptr<TextureStorage>& getStorage(const TextureDesc& image);
    void blit(GLuint source, glm::ivec2 sourceSize, const TextureDesc& destination);
    GLuint getUploadedTexture(const SharedImage& sourceImage, bool mipmaps);
    GLuint getSampler(const SamplerState& sampling);

    int m_maxTextureSize;
    std::uint64_t m_writeCount = 0;
    std::list<Entry> m_images;
    /// Every texture that share() has returned, so that each is reused or deleted on this thread.
    std::vector<std::shared_ptr<TextureStorage>> m_sharedTextures;
    std::map<std::weak_ptr<const QImage>, GlTexture, std::owner_less<>> m_uploadedTextures;
    std::map<SamplerState, GlSampler> m_samplers;
    std::map<std::vector<GLuint>, GlFramebuffer> m_framebuffers; ///< By their textures, then the cube face.
};

} // namespace shadowlab
