// One direction of a separable box blur: the mean of a row or a column of texels.
#include "map_face.glsl"
#include "moments.glsl"

in vec2 screenCoord;

uniform int kernel;
uniform vec2 texelStep;

out vec4 moments;

void main()
{
    int count = kernel;
    vec2 stride = texelStep, first = screenCoord - stride * float(count - 1) / 2.0;
    vec4 sum = vec4(0);
    for (int i = 0; i < count; ++i)
        sum += readMoments(toMapCoord(first + stride * float(i)));
    moments = sum / float(count);
}
