// Outputs one of the two depths that map.frag compares, from the same functions.
#include "clay_shading.glsl"
#include "map_read.glsl"
#include "map_space.glsl"

layout(location = 1) out vec2 comparedDepth; // The depth, and 1 if the fragment is within the light's frustum.

void main()
{
    Surface surface = readSurface();
    MapPoint point = toMap(surface.position);
#ifdef OCCLUDER_DEPTH
    comparedDepth = vec2(storedDepth(point.where), point.inside);
#else
    comparedDepth = vec2(point.depth, point.inside);
#endif
    shadeClay(surface);
}
