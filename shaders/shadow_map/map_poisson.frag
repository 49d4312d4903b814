// The camera's pass, with a Poisson disk of taps.

#include "filter_poisson.glsl"
#include "map_filtered.glsl"
