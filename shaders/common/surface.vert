// Transforms a vertex, and outputs what lighting and the shadow-map lookup need.
#include "map_projection.glsl"
#include "material_vertex.glsl"

uniform mat3 worldFromNormal;
uniform vec4 eye;

out vec3 worldPosition;
out vec3 worldNormal;
out vec3 vertexColor;
out vec4 mapPosition;
flat out vec3 planeNormal;

void main()
{
    vec4 world = worldFromModel * vec4(position, 1);
    worldPosition = world.xyz;
    worldNormal = worldFromNormal * normal;
    planeNormal = normalize(faceforward(worldNormal, world.xyz * eye.w - eye.xyz, worldNormal));
    vertexColor = color.rgb;
    mapPosition = projectOntoMap(world);
    passMaterialAttributes();
    gl_Position = clipFromWorld * world;
}
