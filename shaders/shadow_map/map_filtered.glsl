// The camera's pass, for the computeVisibility() of whichever filter is included before this file.
#include "phong.glsl"
#include "probe_capture.glsl"

void main()
{
    Surface surface = readSurface();
    MapPoint point = toMap(surface.position);
#ifdef TINT_CASCADES
    surface.color = tintByCascade(surface.color, point);
#endif
    shade(surface, computeVisibility(point));
#ifdef PROBE_CAPTURE
    fragColor = captureIndex < 0 ? capturedCounts : capturedValues;
#endif
}
