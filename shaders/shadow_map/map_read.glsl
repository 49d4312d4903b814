// Reads the occluder depth: that of the nearest surface that the light sees through a texel.
#include "depth_encoding.glsl"

#if defined(CUBE_MAP)
uniform samplerCube depthMap;
#define MAP_COORD(where) where
#elif defined(CASCADES)
uniform sampler2DArray depthMap;
#define MAP_COORD(where) where
#else
uniform sampler2D depthMap;
#define MAP_COORD(where) where.xy
#endif

float storedDepth(vec3 where)
{
    return decodeDepth(textureLod(depthMap, MAP_COORD(where), 0.0));
}
