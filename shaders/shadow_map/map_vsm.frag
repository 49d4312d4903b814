// The camera's pass, with a variance shadow map.

#include "filter_vsm.glsl"
#include "map_filtered.glsl"
