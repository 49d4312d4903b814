// The ambient term alone, as if every fragment were in shadow.
#include "ambient_light.glsl"
#include "emission.glsl"
#include "phong.glsl"

void main()
{
    Surface surface = readSurface();
    vec3 emitted = extractEmission(surface, emission);
    fragColor = vec4(ambient * computeAmbientFactor(surface.normal) * surface.color + emitted, 0);
    mask = vec4(0, 1, 0, 0);
#ifdef TRANSLUCENT
    fragColor = premultiplyAlpha(fragColor.rgb);
#endif
    applyAlphaTest();
}
