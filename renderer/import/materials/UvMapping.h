#pragma once

#include "renderer/import/materials/MaterialConversion.h"
#include "renderer/scene/Geometry.h"

#include <optional>

namespace shadowlab {

/// Selects one of a mesh's texture coordinate sets, and transforms it.
struct UvMapping {
    unsigned set = 0;
    glm::mat3 textureFromUv{1};

    bool operator==(const UvMapping&) const = default;
};

/// Scales, rotates anticlockwise by `angle` radians, and then translates.
inline glm::mat3 makeUvTransform(glm::vec2 offset, float angle, glm::vec2 scale)
{
    const glm::vec2 axis(std::cos(angle), std::sin(angle));
    return {glm::vec3(scale.x * axis, 0), glm::vec3(scale.y * glm::vec2(-axis.y, axis.x), 0), glm::vec3(offset, 1)};
}

/// The mappings of one material's textures.
struct MaterialUvMappings {
    UvMapping color;
    std::optional<UvMapping> emission, normal; ///< Empty if equal to `color`.

    /// Writes the texture coordinates of `vertex`, which must be in the range of `vertices.uvs`. `getUv` returns the
    /// vertex's coordinates in a given set. The other two arrays stay empty until a mapping needs them.
    void writeUvs(Vertices& vertices, std::size_t vertex, const auto& getUv) const
    {
        const auto apply = [&](const UvMapping& mapping) {
            return sanitizeUv(mapping.textureFromUv * glm::vec3(getUv(mapping.set), 1));
        };
        vertices.uvs[vertex] = apply(color);
        const auto write = [&](std::vector<glm::vec2>& uvs, const std::optional<UvMapping>& mapping) {
            if (mapping && uvs.empty())
                uvs = vertices.uvs;
            if (!uvs.empty())
                uvs[vertex] = mapping ? apply(*mapping) : vertices.uvs[vertex];
        };
        write(vertices.emissionUvs, emission);
        write(vertices.normalUvs, normal);
    }
};

} // namespace shadowlab
