#pragma once

#include "renderer/scene/Topology.h"

#include <array>
#include <optional>

namespace shadowlab {

/// The boundary edges of a hole in a solid. A triangle fan from `centre` would close it.
struct BoundaryLoop {
    std::optional<Index> part; ///< The part whose back faces the hole exposes, if known.
    std::vector<std::array<glm::vec3, 2>> edges;
    glm::vec3 centre{0};
};

/// Finds the holes of a mesh that is otherwise closed, such as a scan. Its back faces are visible only through them.
/// Returns an empty list unless every open part is such a solid.
std::vector<BoundaryLoop> findBoundaryLoops(const Topology& topology);

} // namespace shadowlab
