// Outputs the fragment's position and its triangle, for the probe.
#include "surface.glsl"

uniform float triangleNumber; // From 1, so that 0 means no surface.

out vec4 result;

void main()
{
    result = vec4(readSurface().position, triangleNumber);
    applyAlphaTest();
}
