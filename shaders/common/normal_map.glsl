// Normal mapping with no stored tangents: the screen-space derivatives give the directions in which u and v increase.
in vec2 normalCoord;

uniform sampler2D normalTexture;
uniform float normalScale;

vec3 applyNormalMap(vec3 normal, vec3 position)
{
    // Inverts the Jacobian of the texture coordinates, but for the size of its determinant.
    vec2 uvByX = dFdx(normalCoord), uvByY = dFdy(normalCoord);
    float orientation = sign(uvByX.x * uvByY.y - uvByX.y * uvByY.x);
    vec3 tangent = orientation * (dFdx(position) * uvByY.y - dFdy(position) * uvByX.y);
    vec3 bitangent = orientation * (dFdy(position) * uvByX.x - dFdx(position) * uvByY.x);

    vec3 texel = texture(normalTexture, normalCoord).xyz * 2.0 - 1.0;
    tangent -= normal * dot(normal, tangent);
    if (dot(tangent, tangent) == 0.0)
        return normal;
    tangent = normalize(tangent);
    bitangent = cross(normal, tangent) * sign(dot(cross(normal, tangent), bitangent));
    return normalize(normalScale * (texel.x * tangent + texel.y * bitangent) + max(texel.z, 0.01) * normal);
}
