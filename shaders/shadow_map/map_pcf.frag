// The camera's pass, with percentage-closer filtering.

#include "filter_pcf.glsl"
#include "map_filtered.glsl"
