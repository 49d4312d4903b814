// Transforms a vertex, for passes that need no lighting.
#include "material_vertex.glsl"

void main()
{
    passMaterialAttributes();
    gl_Position = clipFromWorld * (worldFromModel * vec4(position, 1));
}
