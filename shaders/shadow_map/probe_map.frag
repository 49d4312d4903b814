// Outputs the fragment's shadow coordinate or its depths, for the probe, from the functions that shade it.
#include "map_space.glsl"
#include "surface.glsl"

uniform bool outputsDepths;

out vec4 result;

void main()
{
    MapPoint point = toMap(readSurface().position);
    result = outputsDepths ? vec4(point.depth, point.biased, 0, 0) : vec4(point.where, point.inside);
    applyAlphaTest();
}
