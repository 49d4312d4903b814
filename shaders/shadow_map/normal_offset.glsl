// Normal-offset bias (Holbert 2011): look up a point just off the surface, and not one nearer the light. It needs no
// depth tolerance, so no light passes through a thin wall.
uniform float normalOffset;   // In world units, at distance 1 from a light that has a position.
uniform vec4 mapEye;          // For a directional light, the direction towards it, with w = 0.
uniform mat4 offsetToTexture; // textureFromWorld, for a direction.

vec4 mapPositionOffset = vec4(0); // As offsetMapPosition() found it.

// `texelScale` is the width of this point's texel, relative to that which normalOffset assumes.
vec3 computeNormalOffset(vec3 world, float texelScale)
{
#ifdef NORMAL_OFFSET
    vec3 normal = normalize(cross(normalize(dFdx(world)), normalize(dFdy(world))));
    // A texel's stored depth strays furthest from a surface that the light grazes.
    float sine = length(cross(normal, normalize(mapEye.xyz - world * mapEye.w)));
    return normal * normalOffset * texelScale * max(sine, 0.3);
#else
    return vec3(0);
#endif
}

vec4 offsetMapPosition(vec3 world, float texelScale)
{
#ifdef NORMAL_OFFSET
    mapPositionOffset = offsetToTexture * vec4(computeNormalOffset(world, texelScale * mapPosition.w), 0);
    return mapPosition + mapPositionOffset;
#else
    return mapPosition;
#endif
}
