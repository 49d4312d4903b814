// Points in the unit disk, each as far as possible from those before it (Mitchell 1991), so that the first few are
// spread as evenly as all of them. Each is used twice, the second time mirrored, which keeps the pattern centred.

#include "map_tap.glsl"

uniform int tapCount;
uniform bool rotatesDisk;

const vec2 poissonDisk[32] = vec2[](
    vec2(0.612, 0.126), vec2(-0.199, 0.638), vec2(0.473, 0.641), vec2(0.680, -0.446),
    vec2(-0.086, 0.191), vec2(0.145, 0.827), vec2(0.264, 0.302), vec2(0.862, -0.183),
    vec2(-0.404, 0.157), vec2(-0.791, -0.440), vec2(-0.433, 0.423), vec2(0.479, -0.778),
    vec2(0.894, 0.179), vec2(-0.227, -0.588), vec2(-0.104, 0.882), vec2(-0.026, 0.445),
    vec2(0.637, -0.207), vec2(-0.120, -0.088), vec2(-0.424, -0.439), vec2(-0.644, 0.660),
    vec2(0.410, 0.842), vec2(0.770, -0.003), vec2(0.397, 0.087), vec2(-0.023, -0.618),
    vec2(-0.221, 0.344), vec2(-0.609, -0.406), vec2(0.290, -0.900), vec2(0.796, -0.324),
    vec2(0.555, -0.051), vec2(0.456, 0.277), vec2(-0.045, -0.300), vec2(0.738, 0.591));

// One pattern for all pixels leaves copies of the shadow's edge. Rotating it per pixel trades that banding for noise.
mat2 getDiskRotation()
{
    float noise = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403))); // Neighbours are far apart.
    float angle = rotatesDisk ? 3.1415927 * noise : 0.0;
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

// The mean of `count` comparisons over the disk, or 1 if there are none.
float filterOverDisk(Receiver receiver, mat2 disk, int count)
{
    float sum = 0.0;
    int last = count - 1;
    for (int i = 0; 2 * i <= last; ++i) {
        vec2 texelOffset = disk * poissonDisk[i];
        sum += sampleTap(receiver, texelOffset);
        if (2 * i < last)
            sum += sampleTap(receiver, -texelOffset);
    }
    return count > 0 ? sum / float(count) : 1.0;
}
