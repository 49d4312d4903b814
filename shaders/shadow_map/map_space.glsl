// Finds the fragment's shadow coordinate: its texel in the shadow map, and its depth from the light.
#include "depth_encoding.glsl"

in vec4 mapPosition; // From map_projection.glsl.

uniform float depthBias;

#include "normal_offset.glsl"

struct MapPoint {
    vec3 where;   // The texture coordinate: (s, t, cascade), or a direction for a cube map.
    float depth;  // The receiver depth: the fragment's own depth from the light.
    float biased; // The receiver depth minus the bias, which is compared with the map.
    bool inside;  // Whether it is within the light's frustum.
};

// Behind the light w <= 0, and the divide by w would mirror the point into the map.
bool isBehindLight(vec4 position)
{
    return position.w <= 0.0;
}

// Applied before the divide, so that the bias is the same number of texel widths at every distance.
vec4 applyDepthBias(vec4 position, float bias)
{
    return position - vec4(0, 0, bias, 0);
}

vec3 divideByW(vec4 position)
{
    return vec3(position.xy / position.w, toMapUnits(position.z / position.w));
}

MapPoint makeMapPoint(vec4 position, float bias)
{
    if (isBehindLight(position))
        return MapPoint(vec3(-1), 0.0, 0.0, false);
    vec3 shadowCoord = divideByW(position);
    bool inside = min(position.x, position.y) >= 0.0 && max(position.x, position.y) <= position.w;
    return MapPoint(vec3(shadowCoord.xy, 0), shadowCoord.z, divideByW(applyDepthBias(position, bias)).z, inside);
}

#if defined(CUBE_MAP)
#include "map_cube.glsl"
#elif defined(CASCADES)
#include "map_cascades.glsl"
#else
MapPoint toMap(vec3 world)
{
    return makeMapPoint(offsetMapPosition(world, 1.0), depthBias);
}
#endif
