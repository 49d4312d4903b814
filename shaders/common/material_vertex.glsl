// Passes on the vertex attributes that only some materials have.
#include "vertex.glsl"

layout(location = 5) in vec2 emissionUv;
layout(location = 6) in vec2 normalUv;
layout(location = 7) in float vertexTerminatorOffset;

#ifdef VERTEX_ALPHA
out float vertexAlpha;
#endif
#ifdef EMISSION_MAP
out vec2 emissionCoord;
#endif
#ifdef NORMAL_MAP
out vec2 normalCoord;
#endif
#ifdef COARSE_MESH
out float terminatorOffset;
#endif

void passMaterialAttributes()
{
    texCoord = uv;
#ifdef VERTEX_ALPHA
    vertexAlpha = color.a;
#endif
#ifdef EMISSION_MAP
    emissionCoord = emissionUv;
#endif
#ifdef NORMAL_MAP
    normalCoord = normalUv;
#endif
#ifdef COARSE_MESH
    terminatorOffset = vertexTerminatorOffset;
#endif
}
