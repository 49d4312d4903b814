// The light's pass. A depth texture needs no output, since the depth test keeps the nearest depth.
#include "alpha_test.glsl"
#include "depth_encoding.glsl"

out vec4 encodedDepth;

void main()
{
#if defined(COLOR_MAP)
    encodedDepth = encodeDepth(toMapUnits(gl_FragCoord.z));
#elif defined(LINEAR_DEPTH)
    gl_FragDepth = toMapUnits(gl_FragCoord.z);
#endif
    applyAlphaTest();
}
