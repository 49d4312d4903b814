// A fragment's alpha: the material's opacity, times the texture's alpha, times the vertex colour's.
uniform float opacity;

#ifdef VERTEX_ALPHA
in float vertexAlpha;
#endif

float readAlpha()
{
    float alpha = opacity;
#ifdef TEXTURE_ALPHA
    // Level 0, so that the camera and the light see the same holes.
    alpha *= textureLod(materialTexture, texCoord, 0.0).a;
#endif
#ifdef VERTEX_ALPHA
    alpha *= vertexAlpha;
#endif
    return alpha;
}

// For blending. A fragment that passes the alpha test has already been drawn with the opaque surfaces.
vec4 premultiplyAlpha(vec3 color)
{
    float alpha = readAlpha();
    return alpha < alphaCutoff ? vec4(color * alpha, alpha) : vec4(0);
}
