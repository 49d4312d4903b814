// The moments in a variance shadow map, and the visibility that they bound.
#include "map_distance.glsl"
#include "map_read.glsl"
#include "probe_capture.glsl"

#if defined(CUBE_MAP)
uniform samplerCube momentMap;
#elif defined(CASCADES)
uniform sampler2DArray momentMap;
#else
uniform sampler2D momentMap;
#endif
uniform vec2 exponents;
uniform float bleedingReduction;

// A flat surface has no variance, but rounding the moments leaves an error of about this size.
const float minStandardDeviation = 0.0005;

vec4 readMoments(vec3 where)
{
    return textureLod(momentMap, MAP_COORD(where), 0.0);
}

// Both warps are monotonic. The positive one separates far depths, and the negative one near depths.
vec2 warpDepth(float depth)
{
    return vec2(1, -1) * exp(vec2(1, -1) * exponents * (2.0 * depth - 1.0));
}

// Chebyshev's one-sided inequality: at most this fraction of the depths are at or beyond `depth`.
float computeChebyshevBound(vec2 moments, float depth, float minDeviation)
{
    // Under a strong warp the square of minDeviation can underflow, and the bound would be 0 / 0.
    float variance = max(moments.y - moments.x * moments.x, max(minDeviation * minDeviation, 1e-37));
    float beyondMean = max(depth - moments.x, 0.0);
    float bound = variance / (variance + beyondMean * beyondMean);
    captureForProbe(FILTER_STATE, vec4(moments, depth, bound));
    return bound;
}

// Light bleeding is mostly faint, so the low end of the bound is clipped. That also darkens every penumbra.
float reduceLightBleeding(float bound)
{
    return max(bound - bleedingReduction, 0.0) / (1.0 - bleedingReduction);
}
