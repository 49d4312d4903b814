// One lookup gives both the slide's colour and the occluder depth, so no stencil is needed.
#include "map_space.glsl"
#include "projector_light.glsl"

uniform sampler2D slideAndDepth;

void main()
{
    MapPoint point = toMap(worldPosition);
    vec4 texel = textureLod(slideAndDepth, point.where.xy, 0.0);
    applySlide(texel.rgb, point.inside && point.biased <= texel.a);
}
