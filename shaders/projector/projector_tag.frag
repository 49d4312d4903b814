// Discards the fragments in shadow. The others reach the stencil buffer, which tags them.
#include "alpha_test.glsl"
#include "map_space.glsl"

#include "filter_nearest.glsl"

in vec3 worldPosition;

void main()
{
    MapPoint point = toMap(worldPosition);
    if (!point.inside || computeVisibility(point) == 0.0)
        discard;
    applyAlphaTest();
}
