// The camera's pass: find the fragment in the shadow map, and compare the two depths.
#include "map_space.glsl"
#include "phong.glsl"
#ifdef HARDWARE_COMPARE
#include "filter_hardware.glsl"
#else
#include "filter_nearest.glsl"
#endif

void main()
{
    Surface surface = readSurface();
    MapPoint point = toMap(surface.position);
#ifdef TINT_CASCADES
    surface.color = tintByCascade(surface.color, point);
#endif
    shade(surface, computeVisibility(point));
}
