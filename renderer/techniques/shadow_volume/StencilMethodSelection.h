#pragma once

#include "renderer/techniques/shadow_volume/ShadowVolumes.h"
#include "renderer/techniques/shadow_volume/VolumeSettings.h"

namespace shadowlab {

struct StencilMethodChoice {
    VolumeMethod method; ///< Never Auto.
    QString reason;
};

/// Z-pass draws less, but is wrong if the eye's ray starts inside a volume or passes through an open end.
StencilMethodChoice selectStencilMethod(const RenderContext& context, const ShadowVolumes& volumes);

} // namespace shadowlab
