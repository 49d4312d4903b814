#pragma once

#include "renderer/analysis/Probe.h"
#include "renderer/techniques/shadow_map/FilterProbe.h"

namespace shadowlab {

/// A square of the shadow map that is centred on the probed texel and contains every tap of the filter.
struct TexelWindow {
    Array2D<float> depths;    ///< In rows from the bottom.
    int stride = 1;           ///< The distance in texels between neighbouring cells of `depths`.
    glm::vec2 pointOffset{0}; ///< Of the fragment, in texels from the centre of its texel.
};

/// A fragment's transformation into the shadow map, and what it finds there.
struct ShadowMapProbe : ProbeDetails {
    std::vector<Readout> describe(const Probe& probe) const override;
    void addToJson(QJsonObject& json, const Probe& probe) const override;

    int face() const { return cubeFace.value_or(cascade.value_or(0)); }
    /// Such as "0.6412 − 0.0005 > 0.5873, so in shadow".
    QString formatComparison(float stored) const;

    glm::vec3 inLightView{0};
    glm::vec4 inClip{0};
    glm::vec3 inTexture{0};
    bool onMap = false;
    std::optional<int> cubeFace, cascade; ///< From 0.
    glm::ivec2 texel{0};                  ///< From the bottom left of the map or its face.

    float fragmentDepth = 0; ///< These three are in the map's units.
    float biasedDepth = 0;
    float storedDepth = 1;
    Array2D<float> neighbours;         ///< With the texel in the middle.
    std::vector<Tap> taps;             ///< One, or the hardware filter's four.
    std::optional<FilterProbe> filter; ///< For a wider filter than those, once it has run.
    bool compared = false;             ///< The lookup pass has run.
    bool hasMistake = false;           ///< A bug is injected, so the pass's result may differ from `taps`.

    Polygon footprint;                ///< The texel, projected onto the surface's plane. Empty if that is edge-on.
    std::optional<Occluder> occluder; ///< What wrote the texel.
    TexelWindow window;               ///< Empty unless `onMap` is set.
};

/// Null if the pixel shows no surface, or the frame has no shadow map.
std::shared_ptr<const ProbeDetails> probeShadowMap(const ExecutedFrame& frame, const Probe& probe,
                                                   const Pass& fragmentQuery);

} // namespace shadowlab
