// The mean of a pixel's samples: the one at its centre, and those that accumulate_sample.frag has added up.
uniform sampler2D centreImage;
uniform sampler2D sampleSum;
uniform sampler2D shadowMask;
uniform float sampleWeight;

out vec4 fragColor;

// How often the visibility turns from rising to falling, or back, along a short line through the pixel.
int countReversals(ivec2 pixel, ivec2 direction)
{
    const int radius = 4;
    ivec2 lastPixel = textureSize(shadowMask, 0) - 1;
    float previous = 0.0, trend = 0.0;
    int count = 0;
    for (int i = -radius; i <= radius; ++i) {
        float visibility = texelFetch(shadowMask, clamp(pixel + i * direction, ivec2(0), lastPixel), 0).r;
        float change = i > -radius && abs(visibility - previous) > 0.05 ? sign(visibility - previous) : 0.0;
        count += int(change * trend < 0.0);
        trend = change != 0.0 ? change : trend;
        previous = visibility;
    }
    return count;
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 centre = texelFetch(centreImage, pixel, 0).rgb;
    fragColor = vec4(sqrt(texelFetch(sampleSum, pixel, 0).rgb + sampleWeight * centre * centre), 1);
#ifdef KEEP_SHADOW_NOISE
    // Acne and z-fighting are as fine as the pixels, so a mean would hide what a lesson is about.
    if (max(countReversals(pixel, ivec2(1, 0)), countReversals(pixel, ivec2(0, 1))) >= 3)
        fragColor.rgb = centre;
#endif
}
