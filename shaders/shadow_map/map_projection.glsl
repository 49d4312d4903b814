// Transforms a world position to the shadow map's texture space, except for the divide by w. That much is linear, so it
// is computed for each vertex and interpolated.
uniform mat4 textureFromWorld; // bias matrix * the light's projection * the light's view
uniform mat4 textureFromView;  // textureFromWorld * the inverse of the camera's view
uniform mat4 viewFromWorld;

vec4 projectOntoMap(vec4 world)
{
#ifdef VIEW_TO_LIGHT
    return textureFromView * (viewFromWorld * world);
#else
    return textureFromWorld * world;
#endif
}
