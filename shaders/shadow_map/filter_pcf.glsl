// Percentage-closer filtering (Reeves, Salesin and Cook 1987): compare first, and then average the results.
// An average of depths would be a surface that does not exist, and the one comparison with it would still be hard.
#include "map_tap.glsl"

uniform int kernel; // The side of the square of taps, in texels.

float computeVisibility(MapPoint point)
{
    Receiver receiver = makeReceiver(point);
    float radius = float(kernel - 1) / 2.0;
    float sum = 0.0;
    for (float y = -radius; y <= radius; ++y)
        for (float x = -radius; x <= radius; ++x)
            sum += sampleTap(receiver, vec2(x, y));
    return sum / float(kernel * kernel);
}
