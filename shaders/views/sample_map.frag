// Reads the depth map for the depth view, or one face of it if it is a cube map or has cascades.

#include "map_face.glsl"
#include "moments.glsl"

in vec2 screenCoord;

uniform vec4 region; // The corners of the part that is shown.

out float depth;

// The first moment, back in the depth map's units.
float computeMeanDepth(vec4 moments)
{
#ifdef WARPED_MOMENTS
    float linear = log(moments.x) / exponents.x / 2.0 + 0.5;
#else
    float linear = moments.x;
#endif
    bool isEmpty = moments.y < 0.0 || linear > 0.99999;
#if defined(DIRECTIONAL_LIGHT) || defined(LINEAR_DEPTH)
    return isEmpty ? 1.0 : max(linear, 0.0);
#else
    return isEmpty ? 1.0 : max(linear, 0.0) * mapPlanes.y / mix(mapPlanes.x, mapPlanes.y, linear);
#endif
}

void main()
{
    vec3 where = toMapCoord(mix(region.xy, region.zw, screenCoord));
#ifdef SHOW_MOMENTS
    depth = computeMeanDepth(readMoments(where));
#else
    depth = storedDepth(where);
#endif
}
