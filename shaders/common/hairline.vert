// Transforms the end of a line that is one pixel wide.
#include "line_depth.glsl"
#include "vertex.glsl"

void main()
{
    gl_Position = clipFromWorld * (worldFromModel * vec4(position, 1));
    gl_Position.z = offsetLineDepth(gl_Position);
}
