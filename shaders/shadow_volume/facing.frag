// Highlights the light-facing triangles, with enough shading to show their shape.
#include "light.glsl"

in vec3 worldPosition;

uniform vec4 frontColor;

out vec4 fragColor;

void main()
{
    vec3 normal = normalize(cross(normalize(dFdx(worldPosition)), normalize(dFdy(worldPosition))));
    float diffuse = abs(dot(normal, getLightDirection(worldPosition)));
    fragColor = vec4(frontColor.rgb * (0.55 + 0.45 * diffuse), frontColor.a);
#ifdef ALWAYS_ON_TOP
    // A shadow model lies mostly inside the visible mesh.
    gl_FragDepth = 0.0;
    fragColor.a = 0.7;
#endif
}
