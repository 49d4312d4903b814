// Lighting with no shadow test.
#include "phong.glsl"

void main()
{
    shade(readSurface(), 1.0);
}
