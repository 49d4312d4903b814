// Applies the slide. The stencil test has already rejected the fragments in shadow.
#include "map_space.glsl"
#include "projective_texture.glsl"
#include "projector_light.glsl"

void main()
{
    MapPoint point = toMap(worldPosition);
    applySlide(sampleSlide(point.where.xy), point.inside);
}
