#pragma once

#include "renderer/scene/Settings.h"

namespace shadowlab {

enum class VolumeMethod { Auto, ZPass, ZFail };
enum class VolumeShow { Shadows, Wireframe, Volumes };
enum class VolumeSilhouette { Any, Closed };

namespace setting {
extern const Setting<VolumeMethod> volumeMethod;
extern const Setting<VolumeShow> volumeShow;
extern const Setting<bool> volumeModulative;
extern const Setting<VolumeSilhouette> volumeSilhouette;
} // namespace setting

} // namespace shadowlab
