// Builds a shadow volume from a mesh that holds each vertex twice: once to stay, and once to be extruded.
#include "subpixel_snap.glsl"
#include "vertex.glsl"

layout(location = 4) in float extruded; // 1 for the second copy.

uniform vec4 lightPosition; // For a directional light, the direction towards it, with w = 0.
uniform float extrusionLength;
uniform float floorHeight;

// Moves a point away from the light.
vec4 extrudeVertex(vec3 point)
{
    vec3 fromLight = point * lightPosition.w - lightPosition.xyz;
#if defined(EXTRUDE_BY_LENGTH)
    return vec4(point + normalize(fromLight) * extrusionLength, 1);
#elif defined(EXTRUDE_TO_FLOOR)
    return vec4(point + fromLight * (floorHeight - point.y) / fromLight.y, 1);
#else
    return vec4(fromLight, 0); // With w = 0 the point is at infinity.
#endif
}

void main()
{
    vec4 world = worldFromModel * vec4(position, 1);
    gl_Position = snapToSubpixel(clipFromWorld * (extruded > 0.5 ? extrudeVertex(world.xyz) : world));
}
