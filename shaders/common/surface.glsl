// The visible side of the surface at this fragment.
#include "alpha_test.glsl"
#ifdef NORMAL_MAP
#include "normal_map.glsl"
#endif

in vec3 worldPosition;
in vec3 worldNormal;
in vec3 vertexColor;
flat in vec3 planeNormal;

uniform vec3 materialColor;
uniform vec4 eye; // For an orthographic camera, the direction towards it, with w = 0.

struct Surface {
    vec3 position;
    vec3 toEye;
    vec3 faceNormal; // The triangle's geometric normal, not normalized.
    vec3 normal;     // The interpolated shading normal.
    vec3 color;
};

Surface readSurface()
{
    Surface surface;
    surface.position = worldPosition;
    surface.toEye = normalize(eye.xyz - worldPosition * eye.w);
#ifdef PLANE
    surface.faceNormal = surface.normal = planeNormal;
#else
    // Triangles are two-sided. The screen-space derivatives give the normal of the visible side.
    surface.faceNormal = cross(dFdx(worldPosition), dFdy(worldPosition));
    // The margin is for foliage, whose normals lie in its triangles. Rounding must not flip those.
    vec3 normal = normalize(worldNormal);
    surface.normal = dot(normal, surface.faceNormal) < -dot(abs(surface.faceNormal), vec3(0.01)) ? -normal : normal;
#endif
#ifdef NORMAL_MAP
    surface.normal = applyNormalMap(surface.normal, worldPosition);
#endif
    surface.color = materialColor;
#ifdef TEXTURED
    surface.color *= texture(materialTexture, texCoord).rgb;
#endif
#ifdef VERTEX_COLORS
    surface.color *= vertexColor;
#endif
    return surface;
}
