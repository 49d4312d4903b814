// Packs the slide into RGB and the shadow map into A.
#include "map_read.glsl"
#include "projective_texture.glsl"

in vec2 screenCoord;

out vec4 slideAndDepth;

void main()
{
    slideAndDepth = vec4(sampleSlide(screenCoord), storedDepth(vec3(screenCoord, 0)));
}
