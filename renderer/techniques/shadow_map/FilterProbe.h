#pragma once

#include "renderer/techniques/shadow_map/ShadowMapTexels.h"

#include <QJsonObject>

namespace shadowlab {

/// One comparison that a filter made.
struct FilterTap {
    glm::vec2 offset{0}; ///< In texels, from the fragment's own shadow coordinate.
    glm::ivec2 texel{0};
    float compared = 0, stored = 1;
    float lit = 1;         ///< A shadow sampler with GL_LINEAR blends four texels' results.
    glm::vec3 position{0}; ///< On its ray from the light, at the fragment's distance.
};

/// How PCSS sized its filter.
struct PenumbraEstimate {
    float receiver = 0, blocker = 0;    ///< Distances in front of the light. The blocker's is 0 if none was found.
    float searchRadius = 0, radius = 0; ///< In texels.
};

/// The inputs and the result of Chebyshev's inequality.
struct ChebyshevBound {
    float mean = 0, meanOfSquares = 0, depth = 0, bound = 1;

    double variance() const { return std::max(meanOfSquares - double(mean) * mean, 0.0); }
};

/// The intermediate values that a filter's own shader computed for the probed fragment.
struct FilterProbe {
    /// `fragmentQuery` draws that fragment alone.
    static FilterProbe capture(const ExecutedFrame& frame, const ShadowMap& map, const ShadowMapCoord& coord,
                               glm::vec3 position, const Pass& fragmentQuery);

    std::vector<Readout> describe() const;
    QJsonObject toJsonObject() const;

    std::vector<FilterTap> search, taps;
    std::optional<PenumbraEstimate> penumbra;
    std::vector<ChebyshevBound> bounds; ///< One, or one for each of the two warps.
};

} // namespace shadowlab
