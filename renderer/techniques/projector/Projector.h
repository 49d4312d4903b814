#pragma once

#include "renderer/techniques/shadow_map/ShadowMap.h"

namespace shadowlab {

/// The first light as a slide projector, which its shadow map occludes.
struct Projector {
    enum class Method {
        Unshadowed,
        StencilTagged, ///< One pass tags the lit pixels in the stencil, and a second adds the slide there.
        Packed,        ///< The slide and the depths share a texture, so one pass does both.
    };

    Projector(const RenderContext& renderContext, Method shadowMethod);
    /// With the method that the settings select.
    explicit Projector(const RenderContext& renderContext);

    /// Draws the shadow map, and projects the slide onto the surfaces.
    Passes buildSurfacePasses() const;
    /// Turns a pass that adds light into the one or two that add the slide where there is no shadow.
    Passes projectSlide(Pass pass) const;

    const RenderContext& context;
    Method method;
    ShadowMap map;
};

} // namespace shadowlab
