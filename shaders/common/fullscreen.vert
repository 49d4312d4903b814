// One triangle that covers the viewport, on the far plane.
layout(location = 0) in vec3 position;

out vec2 screenCoord;

void main()
{
    screenCoord = position.xy * 0.5 + 0.5;
    gl_Position = vec4(position, 1);
}
