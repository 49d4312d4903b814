// Variance shadow maps (Donnelly and Lauritzen 2006). The means of depth and of its square can be blurred like any
// image. One read of them then bounds the fraction of the blurred texels that leave this point lit.
#include "map_space.glsl"
#include "moments.glsl"

float computeVisibility(MapPoint point)
{
    vec2 moments = readMoments(point.where).xy;
    float bound = computeChebyshevBound(moments, linearizeDepth(point.biased), minStandardDeviation);
    return point.inside ? reduceLightBleeding(bound) : 1.0;
}
