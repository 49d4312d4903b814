// Reads one texel of the shadow map, as the comparison reads it.
#include "map_read.glsl"

flat in vec3 where;

out float depth;

void main()
{
#ifdef DEPTH_IN_ALPHA
    depth = textureLod(depthMap, MAP_COORD(where), 0.0).a;
#else
    depth = storedDepth(where);
#endif
}
