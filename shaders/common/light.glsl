// One point, directional or spot light.
uniform vec4 lightPosition; // For a directional light, the direction towards it, with w = 0.
uniform vec3 lightColor;
uniform mat4 spotFromWorld;

vec3 getLightDirection(vec3 point)
{
    return normalize(lightPosition.xyz - point * lightPosition.w);
}

bool isInSpotCone(vec3 point)
{
    vec4 spot = spotFromWorld * vec4(point, 1);
#if defined(ROUND_SPOT)
    return length(spot.xy) < spot.w;
#elif defined(SQUARE_SPOT)
    return max(abs(spot.x), abs(spot.y)) < spot.w;
#else
    return true;
#endif
}
