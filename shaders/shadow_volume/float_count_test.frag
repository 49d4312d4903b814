// Passes the pixels whose true count is not zero.
uniform sampler2D floatCount;

void main()
{
    if (texelFetch(floatCount, ivec2(gl_FragCoord.xy), 0).r == 0.0)
        discard;
}
