// Exponential variance shadow maps (Lauritzen and McCool 2008). Light bleeds where the occluders are farther from each
// other than from the receiver. Warping the depths shrinks the first gap against the second, and the bound still holds.
#include "map_space.glsl"
#include "moments.glsl"

float computeVisibility(MapPoint point)
{
    vec4 moments = readMoments(point.where);
    vec2 depth = warpDepth(linearizeDepth(point.biased));
    vec2 minDeviation = minStandardDeviation * 2.0 * exponents * abs(depth); // Scaled by the warp's derivative.
    float positive = computeChebyshevBound(moments.xy, depth.x, minDeviation.x);
    float negative = computeChebyshevBound(moments.zw, depth.y, minDeviation.y);
    return point.inside ? reduceLightBleeding(min(positive, negative)) : 1.0;
}
