#include "renderer/techniques/shadow_volume/StencilMethodSelection.h"

#include "renderer/techniques/shadow_volume/NearPlaneTest.h"

#include <algorithm>

namespace shadowlab {

StencilMethodChoice selectStencilMethod(const RenderContext& context, const ShadowVolumes& volumes)
{
    const VolumeMethod requested = context[setting::volumeMethod];
    if (requested == VolumeMethod::ZFail)
        return {requested, "Z-fail, as set."};
    QString zPassFailureReason;
    if (const ShadowVolume* volume = findVolumeOverNearPlane(volumes, context.camera))
        zPassFailureReason =
            QString("the camera's near plane is in the shadow of the %1").arg(volume->caster->displayName());
    else if (const auto open = std::ranges::find_if(volumes.list, &ShadowVolume::endsAboveFloor);
             open != volumes.list.end())
        zPassFailureReason = QString("the volume of the %1 ends in mid-air").arg(open->caster->displayName());

    if (zPassFailureReason.isEmpty())
        return {VolumeMethod::ZPass, "Z-pass: the camera is outside every volume, so the count can start at 0."};
    if (requested == VolumeMethod::ZPass)
        return {requested, "Z-pass, as set, although " + zPassFailureReason + '.'};
    return {VolumeMethod::ZFail, "Z-fail: " + zPassFailureReason + ", where z-pass would miscount."};
}

} // namespace shadowlab
