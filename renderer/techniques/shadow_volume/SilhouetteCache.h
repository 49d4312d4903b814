#pragma once

#include "renderer/frame/RenderContext.h"
#include "renderer/techniques/shadow_volume/VolumeGeometry.h"

namespace shadowlab {

/// Keeps the geometry of shadow volumes for as long as their meshes and lights do not move relative to each other.
class SilhouetteCache : public TechniqueCache {
public:
    struct Key {
        SharedMesh mesh;
        glm::vec4 light; ///< In the mesh's own space.
        SilhouetteRule rule;

        bool operator==(const Key&) const = default;
    };

    struct Entry {
        Key key;
        VolumeGeometry geometry;
        int depthComplexity = 0; ///< An estimate of its highest stencil count.
        bool fromCache = false;  ///< It was built in an earlier frame.
        bool isUsed = true;
    };

    /// Builds the missing ones on all cores. The entries live until the end of the frame.
    std::vector<const Entry*> get(const std::vector<Key>& keys);
    /// Frees those that this frame did not use.
    void endFrame() override;

private:
    std::multimap<const Mesh*, Entry> m_entries;
};

} // namespace shadowlab
