// Percentage-closer filtering over a Poisson disk (after Cook 1986). The tap count need not grow with the kernel.
#include "poisson_disc.glsl"

uniform int kernel; // The disk's diameter, in texels.

float computeVisibility(MapPoint point)
{
    return filterOverDisk(makeReceiver(point), getDiskRotation() * float(kernel) / 2.0, tapCount);
}
