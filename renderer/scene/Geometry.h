#pragma once

#include "renderer/core/Lazy.h"

#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>

#include <cstdint>
#include <tuple>
#include <vector>

namespace shadowlab {

using Index = std::uint32_t;
using Indices = std::vector<Index>;

/// One array for each attribute. Any but `positions` may be empty.
struct Vertices {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs;
    std::vector<glm::u8vec4> colors;
    std::vector<glm::vec2> emissionUvs, normalUvs; ///< For those textures. If empty, they use `uvs`.
    std::vector<float> terminatorOffsets;          ///< See computeTerminatorOffsets().
    std::vector<float> extruded; ///< Shadow volumes only: 1 for a vertex that is extruded away from the light.

    /// Calls `visit` with a pointer to each member.
    static void forEachAttribute(const auto& visit)
    {
        std::apply([&](auto... member) { (visit(member), ...); },
                   std::tuple(&Vertices::positions, &Vertices::normals, &Vertices::uvs, &Vertices::colors,
                              &Vertices::emissionUvs, &Vertices::normalUvs, &Vertices::terminatorOffsets,
                              &Vertices::extruded));
    }

    /// The vertices at `indices`, in that order.
    Vertices select(const Indices& indices) const
    {
        Vertices selected;
        forEachAttribute([&](auto attribute) {
            (selected.*attribute).resize((this->*attribute).empty() ? 0 : indices.size());
            for (std::size_t i = 0; i < (selected.*attribute).size(); ++i)
                (selected.*attribute)[i] = (this->*attribute)[indices[i]];
        });
        return selected;
    }
};

using SharedVertices = SharedLazy<Vertices>;
using SharedIndices = SharedLazy<Indices>;

/// The triangle's normal, scaled by twice its area. Doubles avoid underflow and overflow at extreme scales.
inline glm::dvec3 areaNormal(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c)
{
    return glm::cross(b - a, c - a);
}

inline glm::dvec3 normalizeOrZero(glm::dvec3 vector)
{
    const double length = glm::length(vector);
    return length > 0 ? vector / length : glm::dvec3(0);
}

} // namespace shadowlab
