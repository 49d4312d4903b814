// Converts each texel's depth to the moments of a variance shadow map.
#include "map_face.glsl"
#include "moments.glsl"

in vec2 screenCoord;

out vec4 moments;

void main()
{
    float depth = linearizeDepth(storedDepth(toMapCoord(screenCoord)));
#ifdef WARPED_MOMENTS
    vec2 warped = warpDepth(depth);
    moments = vec4(warped.x, warped.x * warped.x, warped.y, warped.y * warped.y);
#else
    moments = vec4(depth, depth * depth, 0, 0);
#endif
}
