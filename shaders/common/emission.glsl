// The light that a surface shows whatever shines on it.
#include "surface.glsl"

#ifdef EMISSION_MAP
in vec2 emissionCoord;
uniform sampler2D emissionTexture;
#endif

// An unlit material emits its colour, and then reflects nothing.
vec3 extractEmission(inout Surface surface, vec3 emissionFactor)
{
#if defined(UNLIT)
    vec3 emitted = surface.color;
    surface.color = vec3(0);
    return emitted;
#elif defined(EMISSION_MAP)
    return emissionFactor * texture(emissionTexture, emissionCoord).rgb;
#else
    return emissionFactor;
#endif
}
