// Lighting with ray-traced visibility, which has a channel for each light.
#include "phong.glsl"

uniform sampler2D tracedVisibility;
uniform int lightIndex;
uniform vec2 sampleOffset; // From the pixel's centre, where the rays were traced. Only antialiasing sets one.

void main()
{
    // An offset sample interpolates between the nearest rays.
    vec2 uv = (gl_FragCoord.xy + sampleOffset) / vec2(textureSize(tracedVisibility, 0));
    vec4 visibility = sampleOffset == vec2(0) ? texelFetch(tracedVisibility, ivec2(gl_FragCoord.xy), 0)
                                              : textureLod(tracedVisibility, uv, 0.0);
    shade(readSurface(), visibility[lightIndex]);
}
