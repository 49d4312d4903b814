#include "renderer/techniques/projector/ProjectorSettings.h"

namespace shadowlab {

const Setting<int> setting::projectorPlanes({
    .key = "projector.planes",
    .label = "Volumetric planes",
    .help = "How many planes cut the beam to show it in the air.",
    .initial = defaultSliceCount,
    .minimum = 0,
    .maximum = 512,
    .logarithmic = true,
});
const Setting<double> setting::projectorDensity({
    .key = "projector.density",
    .label = "Density",
    .help = "How bright the scattered light is where the eye's ray is lit in every plane.",
    .initial = 0.8,
    .minimum = 0,
    .maximum = 2,
});
const Setting<bool> setting::projectorPacked({
    .key = "projector.packed",
    .label = "Packed",
    .help = "Keeps the slide and the depth map in one texture, so that one pass does both without the stencil.",
    .initial = false,
});
const Setting<bool> setting::projectorOcclusion({
    .key = "projector.occlusion",
    .label = "Objects occlude the planes",
    .help = "The depth test for the planes of the volumetric lighting.",
    .initial = true,
    .advanced = true,
});

} // namespace shadowlab
