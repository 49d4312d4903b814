#include "renderer/techniques/shadow_map/ShadowMapSettings.h"

namespace shadowlab {
namespace {

template <MapFilter... filters>
bool filterIsOneOf(const Settings& settings)
{
    return ((settings[setting::mapFilter] == filters) || ...);
}

bool mayCascade(const Settings& settings)
{
    return settings[setting::mapCascades] != MapCascades::One;
}

} // namespace

const Setting<int> setting::mapSize({
    .key = "map.size",
    .label = "Map size",
    .help = "Texels along each side of the depth map.",
    .initial = 1024,
    .minimum = 16,
    .maximum = 8192,
    .logarithmic = true,
});
const Setting<double> setting::mapBias({
    .key = "map.bias",
    .label = "Bias",
    .help = "Moves each fragment towards the light before the comparison, by this many texel widths.",
    .initial = 1.0,
    .minimum = 0,
    .maximum = 200,
    .logarithmic = true,
});
const Setting<double> setting::mapSlopeBias({
    .key = "map.slope_bias",
    .label = "Slope-scaled bias",
    .help = "Pushes each stored depth away, by this many times the change of depth across one texel.",
    .initial = 2.0,
    .minimum = 0,
    .maximum = 20,
});
const Setting<double> setting::mapNormalOffset({
    .key = "map.normal_offset",
    .label = "Normal offset",
    .help = "Moves each fragment along its triangle's normal before the lookup, by up to this many texel widths.",
    .initial = 0.0,
    .minimum = 0,
    .maximum = 20,
    .advanced = true,
});
const Setting<MapFilter> setting::mapFilter({
    .key = "map.filter",
    .label = "Filter",
    .help = "One comparison, a sampler's four, a square or disk of them, penumbras (pcss), or a variance map.",
    .initial = "hardware",
    .choices = {"nearest", "hardware", "pcf", "poisson", "pcss", "vsm", "evsm"},
});
const Setting<int> setting::mapKernel({
    .key = "map.kernel",
    .label = "Kernel",
    .help = "The width in texels over which pcf, poisson, vsm and evsm average.",
    .initial = 5,
    .minimum = 1,
    .maximum = 21,
    .isRelevant = filterIsOneOf<MapFilter::Pcf, MapFilter::Poisson, MapFilter::Vsm, MapFilter::Evsm>,
});
const Setting<int> setting::mapTaps({
    .key = "map.taps",
    .label = "Taps",
    .help = "Points of the disk for poisson, and for each of the two steps of pcss.",
    .initial = 24,
    .minimum = 2,
    .maximum = 64,
    .isRelevant = filterIsOneOf<MapFilter::Poisson, MapFilter::Pcss>,
});
const Setting<bool> setting::mapRotateTaps({
    .key = "map.turn_taps",
    .label = "Rotated Poisson disk",
    .help = "For poisson and pcss. On gives fine noise, and off gives bands.",
    .initial = true,
    .isRelevant = filterIsOneOf<MapFilter::Poisson, MapFilter::Pcss>,
});
const Setting<bool> setting::mapReceiverPlane({
    .key = "map.receiver_plane",
    .label = "Receiver-plane depth bias",
    .help = "Each tap of pcf, poisson and pcss takes the surface's depth at its own position. Off gives acne.",
    .initial = true,
    .isRelevant = filterIsOneOf<MapFilter::Pcf, MapFilter::Poisson, MapFilter::Pcss>,
});
const Setting<double> setting::mapBleedingReduction({
    .key = "map.bleed_cut",
    .label = "Light-bleeding reduction",
    .help = "For vsm and evsm, a bound below this counts as full shadow. 0 shows all of the light bleeding.",
    .initial = 0.3,
    .minimum = 0,
    .maximum = 0.95,
    .isRelevant = filterIsOneOf<MapFilter::Vsm, MapFilter::Evsm>,
});
const Setting<double> setting::mapExponent({
    .key = "map.exponent",
    .label = "Exponent",
    .help = "How strongly evsm warps depth. Above 42 the squares would overflow a float.",
    .initial = 40.0,
    .minimum = 1,
    .maximum = 42,
    .isRelevant = filterIsOneOf<MapFilter::Evsm>,
});
const Setting<MapFit> setting::mapFit({
    .key = "map.fit",
    .label = "Fit to",
    .help = "Whether the map holds all the casters, or what the camera sees. Auto follows the camera where the casters "
            "spread far beyond its view.",
    .initial = "auto",
    .choices = {"auto", "casters", "visible"},
    .advanced = true,
});
const Setting<MapCascades> setting::mapCascades({
    .key = "map.cascades",
    .label = "Cascades",
    .help = "A map for each slice of the camera's view. Auto uses four where the casters spread far beyond it. A "
            "point or spot light has them only then, or if the map is fitted to what is visible.",
    .initial = "auto",
    .choices = {"auto", "1", "2", "3", "4"},
    .advanced = true,
});
const Setting<double> setting::mapSplit({
    .key = "map.split",
    .label = "Split scheme",
    .help = "0 cuts the view into slices of equal length, 1 into slices of equal ratio, and between is a blend.",
    .initial = 0.85,
    .minimum = 0,
    .maximum = 1,
    .advanced = true,
    .isRelevant = mayCascade,
});
const Setting<bool> setting::mapTint({
    .key = "map.tint",
    .label = "Tint by cascade",
    .help = "Red, green, blue and yellow, from the nearest cascade outwards.",
    .initial = false,
    .advanced = true,
    .isRelevant = mayCascade,
});
const Setting<bool> setting::mapSnap({
    .key = "map.snap",
    .label = "Snap cascades to texels",
    .help = "Moves a cascade by whole texels only. Off, shadows' edges shimmer as the camera moves.",
    .initial = true,
    .advanced = true,
    .isRelevant = mayCascade,
});
const Setting<MapBits> setting::mapBits({
    .key = "map.bits",
    .label = "Bits",
    .help = "How depth is stored. Auto takes 16 where that is ample, else 24. 32 is a float; 8 and packed (32 bits in "
            "RGBA) are colour textures.",
    .initial = "auto",
    .choices = {"auto", "8", "16", "24", "32", "packed"},
    .advanced = true,
});
const Setting<bool> setting::mapLinear({
    .key = "map.linear",
    .label = "Linear distance",
    .help = "Spreads the map's values evenly from the near plane to the far plane.",
    .initial = false,
    .advanced = true,
});
const Setting<MapCube> setting::mapCube({
    .key = "map.cube",
    .label = "Cube map",
    .help = "Six maps round the light. Auto uses them when one frustum cannot hold the casters.",
    .initial = "auto",
    .choices = {"auto", "on", "off"},
    .advanced = true,
});
const Setting<double> setting::mapFov({
    .key = "map.fov",
    .label = "Field of view",
    .help = "Of the light's frustum, in degrees. 0 fits it to the casters.",
    .initial = 0.0,
    .minimum = 0,
    .maximum = 170,
    .advanced = true,
});
const Setting<double> setting::mapWidth({
    .key = "map.width",
    .label = "Orthographic width",
    .help = "Of a directional light's frustum, in the scene's units. 0 fits it to the casters.",
    .initial = 0.0,
    .minimum = 0,
    .maximum = 100000,
    .logarithmic = true,
    .advanced = true,
});
const Setting<double> setting::mapNear({
    .key = "map.near",
    .label = "Near plane",
    .help = "Its distance from the light. 0 fits it to the casters.",
    .initial = 0.0,
    .minimum = 0,
    .maximum = 100000,
    .logarithmic = true,
    .advanced = true,
});
const Setting<double> setting::mapFar({
    .key = "map.far",
    .label = "Far plane",
    .help = "Its distance from the light. 0 fits it to the casters and their shadows.",
    .initial = 0.0,
    .minimum = 0,
    .maximum = 100000,
    .logarithmic = true,
    .advanced = true,
});
const Setting<ShadowMatrixSource> setting::mapMatrixSource({
    .key = "map.route",
    .label = "Transform to light space",
    .help = "From a fragment's position in the world, or in the camera's view. The image is the same.",
    .initial = "world",
    .choices = {"world", "view"},
    .advanced = true,
});

} // namespace shadowlab
