// The scene in grey, as the background of a buffer's values.
#include "clay_shading.glsl"

void main()
{
    shadeClay(readSurface());
}
