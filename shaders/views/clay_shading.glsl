// A grey that shows a surface's shape, independent of the lights and their shadows. 0 means no surface.
#include "surface.glsl"

layout(location = 0) out float clay;

void shadeClay(Surface surface)
{
    clay = 0.25 + 0.55 * abs(dot(surface.normal, surface.toEye)) + 0.2 * surface.normal.y;
    applyAlphaTest();
}
