// For passes that visit every texel of a map, one cube face or cascade at a time.
uniform mat3 worldFromFace; // For a cube map.
uniform int cascade;

// In a cube map, a `uv` beyond the face's edge addresses the adjacent face.
vec3 toMapCoord(vec2 uv)
{
#ifdef CUBE_MAP
    return worldFromFace * vec3(uv * 2.0 - 1.0, -1);
#else
    return vec3(uv, cascade);
#endif
}
