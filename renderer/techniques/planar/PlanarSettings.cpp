#include "renderer/techniques/planar/PlanarSettings.h"

namespace shadowlab {

const Setting<PlanarProjection> setting::planarProjection({
    .key = "planar.projection",
    .label = "Projection",
    .help = "Along the rays from the light, or along one direction for each model, from the light to its centre.",
    .initial = "exact",
    .choices = {"exact", "parallel"},
});
const Setting<bool> setting::planarOffset({
    .key = "planar.offset",
    .label = "Polygon offset",
    .help = "Lifts the shadow off the plane in depth. Without it the two fight for each pixel.",
    .initial = true,
});
const Setting<bool> setting::planarOnce({
    .key = "planar.once",
    .label = "Prevent double blending",
    .help = "The stencil lets each pixel be darkened once. Without it, overlapping triangles darken it again.",
    .initial = true,
});
const Setting<bool> setting::planarTrim({
    .key = "planar.trim",
    .label = "Trim to the plane",
    .help = "The stencil marks where the plane is seen. Without it the shadow spills over the plane's edge.",
    .initial = true,
});
const Setting<bool> setting::planarClip({
    .key = "planar.clip",
    .label = "Clip false shadows",
    .help = "Cuts off what is behind the light or under the plane. Without it these cast shadows too.",
    .initial = true,
});

} // namespace shadowlab
