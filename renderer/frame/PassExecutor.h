#pragma once

#include "renderer/frame/PassSubmitter.h"
#include "renderer/gl/DeviceInfo.h"

#include <set>

namespace shadowlab {

/// What one pass cost, from OpenGL's queries.
struct PassCost {
    std::size_t triangles = 0;
    std::size_t fragments = 0; ///< Those that passed the stencil and depth tests.
    double milliseconds = 0;
};

/// Runs passes on the current OpenGL context, which must stay current while it lives. It owns the textures, buffers
/// and programs. A call throws InputError if the driver runs out of memory.
class PassExecutor {
public:
    /// Throws GraphicsUnavailable.
    PassExecutor();
    ~PassExecutor();

    const DeviceInfo& driver() const;
    void setSubmitter(PassSubmitter& submitter);
    /// The files that its programs were built from, with all that they include.
    QStringList getShaderFilesUsed() const;

    /// Returns the ids of the passes that were skipped, because their target still held their result.
    std::set<QString> run(const Passes& passes);
    /// The same, but if the list starts with the one that ran last time, and nothing has drawn into its images since,
    /// it resumes from there. Caching the list costs a copy, so it is for frames that are likely to be requested again.
    std::set<QString> runIncrementally(const Passes& passes);
    /// As runIncrementally(), but if nothing is left to run, every pass counts as skipped.
    std::set<QString> runUnlessDone(const Passes& passes);
    /// Runs every pass with no cached result, and waits for the driver, so that the caller can time it.
    void runUncached(const Passes& passes);
    void clearCachedResults();

    PassCost measure(const Pass& pass);
    /// For each draw call, how many of its fragments pass the tests. The pass must write nothing.
    std::vector<unsigned> countFragments(const Pass& pass);
    /// Grows when runUncached() or measure() meets a new combination of program and pass. A driver may then compile
    /// code, even for a program that it knows, so that timing should be repeated.
    std::size_t timedVariantCount() const;

    /// Waits for the driver, and frees what this frame did not use.
    void finishFrame();

    /// `T` is glm::u8vec4 or glm::vec4 for colour, glm::vec2 for two channels, or float for depth or a first channel.
    template <class T>
    Array2D<T> read(const TextureDesc& image, std::optional<PixelRect> region = {});
    /// All zeros if the image has no stencil bits.
    Array2D<std::int8_t> readStencil(const TextureDesc& image, std::optional<PixelRect> region = {});
    /// Stretches one face of an image over another image of the same format.
    void copy(const TextureDesc& source, const TextureDesc& destination, int cubeFace = 0);

    /// Later frames do not write the texture for as long as it is held. Its alpha is undefined.
    std::shared_ptr<const SharedTexture> publish(const TextureDesc& image);
    std::shared_ptr<const SharedTexture> publish(const Array2D<glm::u8vec4>& pixels);
    Array2D<glm::u8vec4> read(const SharedTexture& texture);

private:
    struct Private;
    std::unique_ptr<Private> m_private;
};

} // namespace shadowlab
