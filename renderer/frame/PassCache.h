#pragma once

#include "renderer/frame/Pass.h"
#include "renderer/frame/TextureCache.h"

#include <list>

namespace shadowlab {

/// Tracks which passes can be skipped because their targets still contain their results.
class PassCache {
public:
    explicit PassCache(TextureCache& textures) : m_textures(textures) {}

    /// Whether the result of `pass` is cached. Only a pass that clears its target can be cached individually.
    bool hasResult(const Pass& pass);
    /// The length of the prefix of `passes` that was cached as a list and has not been overwritten.
    std::size_t countCachedPasses(const Passes& passes);
    /// Records passes that have just run.
    void storeResult(const Pass& pass);
    void storeResult(const Passes& passes);

    void clear();
    /// Evicts the entries that were not queried since the last call.
    void dropUnused();

private:
    struct Result {
        Passes passes;
        std::vector<std::uint64_t> versions; ///< Of the images that they read and wrote.
        bool used = true;
    };

    std::vector<std::uint64_t> collectVersions(std::span<const Pass> passes);

    TextureCache& m_textures;
    std::list<Result> m_singlePasses;
    std::map<QString, Result> m_lists; ///< By the image that their first pass draws into.
};

} // namespace shadowlab
