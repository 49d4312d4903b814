// Adds one sample of each pixel to their mean. Squaring approximates linear light, in which a mean is right.
uniform sampler2D sampleImage;
uniform float sampleWeight;

out vec4 weighted;

void main()
{
    vec3 color = texelFetch(sampleImage, ivec2(gl_FragCoord.xy), 0).rgb;
    weighted = vec4(sampleWeight * color * color, 0);
}
