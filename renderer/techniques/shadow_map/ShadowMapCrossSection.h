#pragma once

#include "renderer/analysis/CrossSection.h"

namespace shadowlab {

/// The part of one texel that lies in the cross-section: a step of the depth profile.
struct TexelSegment {
    /// Points on the light's ray along one side of the texel.
    struct Side {
        glm::vec2 start;  ///< On the light's near plane.
        glm::vec2 stored; ///< At the depth in the map, which includes the slope-scaled bias.
        glm::vec2 shadow; ///< Where shadow begins, once the constant bias is counted too.
        glm::vec2 end;    ///< Past the scene.
    };

    std::array<Side, 2> sides;
    bool empty = false;  ///< It holds 1, so it shadows nothing, and only its starts and ends are defined.
    bool probed = false; ///< The probed point projects onto it.
};

/// The shadow map's stored depths, as a staircase through the scene.
struct TexelProfile : SectionOverlay {
    void paintRegions(SectionCanvas& canvas, const CrossSection& section) const override;
    void paintLines(SectionCanvas& canvas, const CrossSection& section) const override;

    std::vector<std::vector<TexelSegment>> faces; ///< One list for each face of the map that the section cuts.
    float texelWidth = 0;                         ///< At the probed point.
};

void addTexelProfile(CrossSection& section, const ExecutedFrame& frame);

} // namespace shadowlab
