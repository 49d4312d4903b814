// An unlit colour, for lines and for the overlays that explain a technique.
uniform vec4 frontColor;
uniform vec4 backColor;

out vec4 fragColor;

void main()
{
    fragColor = mix(backColor, frontColor, float(gl_FrontFacing));
}
