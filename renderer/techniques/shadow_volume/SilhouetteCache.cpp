#include "renderer/techniques/shadow_volume/SilhouetteCache.h"

#include "renderer/core/Parallel.h"
#include "renderer/techniques/shadow_volume/DepthComplexity.h"

namespace shadowlab {

std::vector<const SilhouetteCache::Entry*> SilhouetteCache::get(const std::vector<Key>& keys)
{
    std::vector<const Entry*> entries;
    std::vector<Entry*> missing;
    for (const Key& key : keys) {
        const auto [first, last] = m_entries.equal_range(key.mesh.get());
        auto found = std::find_if(first, last, [&](const auto& entry) { return entry.second.key == key; });
        if (found == last) {
            found = m_entries.emplace(key.mesh.get(), Entry{key});
            missing.push_back(&found->second);
        }
        found->second.isUsed = true;
        entries.push_back(&found->second);
    }

    parallelFor(missing.size(), [&](std::size_t i) {
        const auto& [mesh, light, rule] = missing[i]->key;
        missing[i]->geometry = VolumeGeometry::build(mesh, light, rule);
        missing[i]->depthComplexity = estimateDepthComplexity(*mesh, light, *missing[i]->geometry.silhouette);
    });
    return entries;
}

void SilhouetteCache::endFrame()
{
    std::erase_if(m_entries, [](const auto& entry) { return !entry.second.isUsed; });
    for (Entry& entry : m_entries | std::views::values) {
        entry.isUsed = false;
        entry.fromCache = true;
    }
}

} // namespace shadowlab
