// The camera's pass, with percentage-closer soft shadows.

#include "filter_pcss.glsl"
#include "map_filtered.glsl"
