#include "renderer/techniques/shadow_volume/VolumeSettings.h"

namespace shadowlab {

const Setting<VolumeMethod> setting::volumeMethod({
    .key = "volume.method",
    .label = "Method",
    .help =
        "Count the faces in front of the surface (z-pass) or behind it (z-fail). Auto uses z-pass where it is safe.",
    .initial = "auto",
    .choices = {"auto", "zpass", "zfail"},
});
const Setting<VolumeShow> setting::volumeShow({
    .key = "volume.show",
    .label = "Show",
    .help = "The shadows alone, or with the extrusions as a wireframe or as transparent polygons.",
    .initial = "shadows",
    .choices = {"shadows", "wireframe", "volumes"},
});
const Setting<bool> setting::volumeModulative({
    .key = "volume.simple",
    .label = "Modulative shadows",
    .help = "Draws everything lit and then darkens the shadows. Highlights survive, and emissive surfaces go dark.",
    .initial = false,
});
const Setting<VolumeSilhouette> setting::volumeSilhouette({
    .key = "volume.silhouette",
    .label = "Silhouette rule",
    .help = "Exact on any mesh, or the textbook's rule, which assumes a closed mesh and leaks at open edges.",
    .initial = "any",
    .choices = {"any", "closed"},
    .advanced = true,
});

} // namespace shadowlab
