#pragma once

#include "renderer/frame/RenderContext.h"

namespace shadowlab {

/// The three ways to keep a surface from shadowing itself.
struct ShadowMapBias {
    float constant = 0;     ///< Moves the receiver towards the light, in texel widths.
    float slopeScaled = 0;  ///< The casters' polygon offset, which moves them away from it.
    float normalOffset = 0; ///< Moves the receiver off its surface, in texel widths.
    bool sealsRoom = false; ///< These are not the settings' values. See selectBias().
};

/// A depth bias lets light a few texels through a thin wall, which draws bright lines in the corners of a dark room.
/// So if the camera is in such a room, lit from outside, and the user has set no bias, the casters are moved towards
/// the light and a normal offset alone prevents acne.
ShadowMapBias selectBias(const RenderContext& context, const Light& light);

} // namespace shadowlab
