// A shadow sampler makes the comparison itself. With GL_LINEAR it compares the four nearest texels, and blends the
// four results.
#if defined(CUBE_MAP)
uniform samplerCubeShadow depthMap;
#elif defined(CASCADES)
uniform sampler2DArrayShadow depthMap;
#else
uniform sampler2DShadow depthMap;
#endif

float computeVisibility(MapPoint point)
{
#if defined(CUBE_MAP) || defined(CASCADES)
    return texture(depthMap, vec4(point.where, point.biased));
#else
    return texture(depthMap, vec3(point.where.xy, point.biased));
#endif
}
