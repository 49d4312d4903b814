// Shows one light's ray-traced visibility in grey.
uniform sampler2D tracedVisibility;
uniform int lightIndex;

out vec4 fragColor;

void main()
{
    float visibility = texelFetch(tracedVisibility, ivec2(gl_FragCoord.xy), 0)[lightIndex];
    fragColor = vec4(vec3(mix(0.08, 0.96, visibility)), 0);
}
