// Converts the shadow map's depths back to distances in front of the light.
#include "depth_encoding.glsl"

float toLightDistance(float depth)
{
#if defined(DIRECTIONAL_LIGHT) || defined(LINEAR_DEPTH)
    return mix(mapPlanes.x, mapPlanes.y, depth);
#else
    return mapPlanes.x * mapPlanes.y / mix(mapPlanes.y, mapPlanes.x, depth);
#endif
}

// From 0 at the near plane to 1 at the far plane.
float linearizeDepth(float depth)
{
    return (toLightDistance(depth) - mapPlanes.x) / (mapPlanes.y - mapPlanes.x);
}
