// Adds the scattered light, which was accumulated in floats, to the image.
uniform sampler2D scatteredLight;

out vec4 fragColor;

void main()
{
    fragColor = texelFetch(scatteredLight, ivec2(gl_FragCoord.xy), 0);
}
