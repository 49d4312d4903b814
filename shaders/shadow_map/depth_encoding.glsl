// How a window-space depth, from 0 to 1, is stored in the shadow map.
uniform vec2 mapPlanes; // The distances of the light's near and far planes.

// A perspective projection spends most of its precision near the light. Linear depth spreads it evenly.
float toMapUnits(float depth)
{
    depth = clamp(depth, 0.0, 1.0);
#ifdef LINEAR_DEPTH
    return depth < 1.0 ? mapPlanes.x * depth / (mapPlanes.y * (1.0 - depth) + mapPlanes.x * depth) : 1.0;
#else
    return depth;
#endif
}

// With PACKED_DEPTH, 32 bits are split between four 8-bit channels.
vec4 encodeDepth(float depth)
{
#ifdef PACKED_DEPTH
    uint bits = uint(min(depth, 0.99999994) * 4294967296.0);
    return vec4((uvec4(bits) >> uvec4(24, 16, 8, 0)) & 255u) / 255.0;
#else
    return vec4(depth);
#endif
}

float decodeDepth(vec4 texel)
{
#ifdef PACKED_DEPTH
    return dot(round(texel * 255.0), 1.0 / vec4(256.0, 65536.0, 16777216.0, 4294967296.0));
#else
    return texel.r;
#endif
}
