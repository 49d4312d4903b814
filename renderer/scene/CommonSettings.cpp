#include "renderer/scene/CommonSettings.h"

namespace shadowlab {

const Setting<bool> setting::shadows({
    .key = "shadows",
    .label = "Shadows",
    .help = "Off shows the same lighting with no shadows.",
    .initial = true,
});

const Setting<bool> setting::openEdges({
    .key = "open_edges",
    .label = "Mark open edges",
    .help = "Draws the casters' open edges in red, and edges with more than two triangles in violet.",
    .initial = false,
    .advanced = true,
});

const Setting<bool> setting::antialiasing({
    .key = "antialiasing",
    .label = "Antialiasing",
    .help = "Takes five samples a pixel once the image is still. The buffers, the probe and the error view stay exact.",
    .initial = true,
    .advanced = true,
});

const Setting<bool> setting::optimizer({
    .key = "optimizer",
    .label = "Optimizer",
    .help = "Culls triangles, merges passes and simplifies moving meshes. Off runs every pass exactly as it is listed.",
    .initial = true,
    .advanced = true,
});

} // namespace shadowlab
