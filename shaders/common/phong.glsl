// Phong lighting. A shadow removes the diffuse and specular terms, and leaves the ambient term.
#include "ambient_light.glsl"
#include "emission.glsl"
#include "light.glsl"
#include "outputs.glsl"
#include "surface.glsl"

uniform vec3 ambient;
uniform vec3 emission;
uniform float specular;
uniform float shininess;
uniform float metalness;

#ifdef COARSE_MESH
in float terminatorOffset;
#endif

// An edge-on triangle counts as facing away. With a threshold of 0, rounding would decide for each pixel.
bool isFacingLight(Surface surface, vec3 toLight)
{
    return dot(surface.faceNormal, toLight) > dot(abs(surface.faceNormal), vec3(0.002));
}

vec3 computeDirectLight(Surface surface, vec3 toLight)
{
    float diffuse = max(dot(surface.normal, toLight), 0.0);
#ifdef COARSE_MESH
    // Reach zero before any of the large triangles turns from the light, or their edges would show as saw teeth.
    diffuse = max(diffuse - terminatorOffset, 0.0) / (1.0 - terminatorOffset);
#endif
    float alignment = max(dot(reflect(-toLight, surface.normal), surface.toEye), 1e-6);
    float highlight = specular * pow(alignment, shininess) * min(8.0 * diffuse, 1.0); // Fades at the terminator.
#ifdef METAL
    return lightColor * (surface.color * diffuse + mix(vec3(1), surface.color, metalness) * highlight);
#else
    return lightColor * (surface.color * diffuse + highlight);
#endif
}

vec3 combineLighting(vec3 ambientLight, vec3 directLight, float visibility)
{
    return ambientLight + visibility * directLight;
}

// `visibility` is the shadow technique's result: 1 is lit and 0 is in shadow. `tint` filters the light.
void shade(Surface surface, float visibility, vec3 tint)
{
    vec3 toLight = getLightDirection(surface.position);
    if (!isFacingLight(surface, toLight) || !isInSpotCone(surface.position))
        visibility = 0.0;
    vec3 emitted = extractEmission(surface, emission);
    vec3 directLight = tint * computeDirectLight(surface, toLight);
#ifdef WITH_AMBIENT
    vec3 ambientLight = ambient * computeAmbientFactor(surface.normal) * surface.color;
    fragColor = vec4(emitted + combineLighting(ambientLight, directLight, visibility), 0);
    mask = vec4(visibility * isFirstLight, 1, 0, 0);
#else
    fragColor = vec4(visibility * directLight, 1);
    mask = vec4(visibility * isFirstLight, 0, 0, 1);
#endif
#ifdef TRANSLUCENT
    fragColor = premultiplyAlpha(fragColor.rgb);
#endif
    applyAlphaTest();
}

void shade(Surface surface, float visibility)
{
    shade(surface, visibility, vec3(1));
}
