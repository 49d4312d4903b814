// Modulative shadows: every pixel in shadow is multiplied by the same colour, whatever its surface.
#include "outputs.glsl"

uniform vec3 shadowColor;

void main()
{
    fragColor = vec4(shadowColor, 1);
    mask = vec4(1.0 - isFirstLight, 1, 1, 1);
}
