// projector_tag.frag and projector_slide.frag in one shader, so that all slices can share a draw call.
#include "map_space.glsl"

#include "filter_nearest.glsl"
#include "projective_texture.glsl"
#include "projector_light.glsl"

void main()
{
    MapPoint point = toMap(worldPosition);
    applySlide(sampleSlide(point.where.xy), point.inside && computeVisibility(point) > 0.0);
}
