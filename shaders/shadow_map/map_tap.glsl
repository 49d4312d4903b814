// One tap of a filter: a shadow test at an offset from the fragment's own shadow coordinate.
#include "probe_capture.glsl"
#include "receiver_plane_bias.glsl"

// The unfiltered test is included under another name, since the filter defines computeVisibility() itself.
#define computeVisibility compareDepth
#ifdef HARDWARE_COMPARE
#include "filter_hardware.glsl"
#else
#include "filter_nearest.glsl"
#endif
#undef computeVisibility

float sampleTap(Receiver receiver, vec2 texelOffset)
{
    MapPoint point = offsetShadowCoord(receiver, texelOffset);
    float visibility = compareDepth(point);
    captureForProbe(FILTER_TAP, vec4(texelOffset, point.biased, visibility));
    return visibility;
}
