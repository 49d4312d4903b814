#pragma once

#include "renderer/analysis/ExecutedFrame.h"
#include "renderer/techniques/shadow_map/ShadowMap.h"

namespace shadowlab {

// The geometry of a shadow map's texels, for the probe and the cross-section.

/// A position in a shadow map, or in one of its cube faces or cascades.
struct ShadowMapCoord {
    int face = 0;
    glm::vec2 texels{0}; ///< From the bottom left corner. It may lie beyond the edges.

    static ShadowMapCoord fromWorld(const ShadowMap& map, glm::vec3 world);
    static ShadowMapCoord fromTexel(int face, glm::ivec2 texel) { return {face, glm::vec2(texel) + 0.5f}; }

    glm::ivec2 texel() const { return glm::floor(texels); }
    /// The centres of a square of texels with this one in its middle, in rows from the bottom.
    std::vector<ShadowMapCoord> getNeighbourhood(int radius) const;

    /// The point on the light's ray through this position, `distance` in front of the light.
    glm::vec3 toWorld(const ShadowMap& map, float distance) const;
    /// That ray, from the light to past the whole scene.
    Segment getRay(const ShadowMap& map) const;
};

/// One texel that the comparison reads.
struct Tap {
    glm::ivec2 texel{0};
    float weight = 1;
    float stored = 1;
    bool lit = true;
};

/// The nearest texel, or the four that bilinear filtering weighs.
std::vector<Tap> getTaps(const ShadowMapCoord& coord, bool isBilinear);

/// What the light sees through the centre of a texel.
std::optional<Hit> traceTexel(const RayScene& rays, const ShadowMap& map, int face, glm::ivec2 texel);
/// The depths that the frame's comparison finds at these positions.
std::vector<float> readTexels(const ExecutedFrame& frame, const ShadowMap& map,
                              const std::vector<ShadowMapCoord>& coords);

/// The plane through a point in world space, in a face's texture space.
glm::dvec4 toTexturePlane(const ShadowMap& map, int face, glm::dvec3 point, glm::dvec3 normal);
/// How far the point is in front of the light, along the axis of a face.
float getLightDistance(const ShadowMap& map, int face, glm::vec3 world);
/// The longer side of a texel, at this point's distance from the light.
float getTexelWidth(const ShadowMap& map, int face, glm::vec3 world);
/// The point that normal_offset.glsl looks up.
glm::vec3 applyNormalOffset(const ShadowMap& map, glm::vec3 world, glm::vec3 normal);

/// The distance beyond which a texel that holds this depth gives shadow, with the bias. It may be infinite.
/// A shader only tests one fragment, so this solves its comparison. SectionTest checks that the two agree.
float computeShadowThresholdDistance(const ShadowMap& map, int face, float storedDepth);

} // namespace shadowlab
