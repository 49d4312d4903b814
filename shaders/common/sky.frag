// A sky dome, which is neither lit nor shadowed.
#include "emission.glsl"
#include "outputs.glsl"

uniform vec3 emission;

void main()
{
    Surface surface = readSurface();
    vec3 emitted = extractEmission(surface, emission);
    fragColor = vec4(max(surface.color, emitted), 0);
    mask = vec4(0);
#ifdef TRANSLUCENT
    fragColor = premultiplyAlpha(fragColor.rgb);
#endif
    applyAlphaTest();
}
