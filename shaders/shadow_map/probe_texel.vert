// One small triangle for each texel that the probe reads.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 mapCoord;

flat out vec3 where;

void main()
{
    where = mapCoord;
    gl_Position = vec4(position, 1);
}
