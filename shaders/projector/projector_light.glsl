// Applies the projector's light to a surface, or to one slice of the volumetric lighting.
#include "phong.glsl"

uniform float planeDensity;

void applySlide(vec3 slideColor, bool isLit)
{
#ifdef VOLUMETRIC
    fragColor = vec4(isLit ? slideColor * lightColor * planeDensity : vec3(0), 0);
#else
    shade(readSurface(), isLit ? 1.0 : 0.0, slideColor);
#endif
}
