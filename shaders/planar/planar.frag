// Darkens a lit plane to its colour without this light, or masks out a light that is added later.
#include "alpha_test.glsl"
#include "ambient_light.glsl"
#include "light.glsl"
#include "outputs.glsl"

in vec4 projectedPosition;

uniform vec4 eye;
uniform vec4 plane;
uniform vec3 planeColor;
uniform vec3 unlitColor; // As it would be on a floor.
uniform vec3 ambient;

void main()
{
#ifdef MASK_LIGHT
    fragColor = mask = vec4(0, 0, 0, 1);
#else
    vec3 point = projectedPosition.xyz / projectedPosition.w;
    bool isLitSideVisible = dot(plane, eye) > 0.0 && isInSpotCone(point);
    float diffuse = isLitSideVisible ? abs(dot(plane.xyz, getLightDirection(point))) : 0.0;
    vec3 shadowedColor = unlitColor + planeColor * ambient * (computeAmbientFactor(plane.xyz) - 1.0);
    vec3 litColor = shadowedColor + planeColor * lightColor * diffuse;
    fragColor = vec4(clamp(shadowedColor, 1e-4, 1.0) / clamp(litColor, 1e-4, 1.0), 1);
    mask = vec4(0, 1, 1, 1);
#endif
    applyAlphaTest();
}
