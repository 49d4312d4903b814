// Discards the transparent parts of a material, such as a leaf or a fence.
in vec2 texCoord;

uniform sampler2D materialTexture;
uniform float alphaCutoff;

#ifdef ALPHA_TEST
#include "material_alpha.glsl"
#endif

// Call it last: after a discard, derivatives and mipmapped lookups are undefined for the neighbouring fragments.
void applyAlphaTest()
{
#if defined(ALPHA_TEST) && !defined(TRANSLUCENT)
    if (readAlpha() < alphaCutoff)
        discard;
#endif
}
