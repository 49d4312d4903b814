// The shadow test (Williams 1978): a point is lit unless the light saw something nearer in its direction.
#include "map_read.glsl"

// Returns 1 if the fragment is lit and 0 if it is occluded: receiver depth - bias <= occluder depth at its texel.
float computeVisibility(MapPoint point)
{
    return point.biased <= storedDepth(point.where) ? 1.0 : 0.0;
}
