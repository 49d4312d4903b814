// Projects a caster onto a plane, along the light's rays (Blinn 1988).
#include "material_vertex.glsl"

uniform mat4 planarShadowMatrix;
uniform vec4 plane;      // Positive on the light's side.
uniform vec4 lightPlane; // Parallel to `plane` and through the light. Positive on the side of `plane`.

out vec4 projectedPosition;

void main()
{
    vec4 world = worldFromModel * vec4(position, 1);
    projectedPosition = planarShadowMatrix * world;
#ifdef CLIP_CASTERS
    // Only what lies between the light and the plane can cast a shadow on it.
    gl_ClipDistance[0] = dot(plane, world);
    gl_ClipDistance[1] = dot(lightPlane, world);
#else
    // The textbook formula. Behind the light w is negative, and dividing by it makes a false shadow.
    projectedPosition /= projectedPosition.w;
#endif
    passMaterialAttributes();
    gl_Position = clipFromWorld * projectedPosition;
}
