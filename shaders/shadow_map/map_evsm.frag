// The camera's pass, with an exponential variance shadow map.

#include "filter_evsm.glsl"
#include "map_filtered.glsl"
