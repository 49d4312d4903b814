// Runs one "## Test" of an exercise. Each fragment is one sample, with random inputs of its own.

uniform int testSeed;
uniform sampler2D testMap;             // Square, GL_NEAREST. Each texel is one of 0.2, 0.3, ..., 0.8, at random.
uniform sampler2DShadow testShadowMap; // The same texture with GL_LINEAR and GL_LEQUAL.

// (actual, minimum, maximum, kind) of the first expectation that fails, or else of the last.
// The kind is 0 for no expectation, 1 for expectBetween() and 2 for expectNear().
out vec4 testResult;

uint testRandomState;
bool testHasFailed = false;

float randomFloat(float minimum, float maximum)
{
    // A linear congruential generator, with an xorshift-multiply output function.
    testRandomState = testRandomState * 747796405u + 2891336453u;
    uint bits = ((testRandomState >> ((testRandomState >> 28u) + 4u)) ^ testRandomState) * 277803737u;
    return mix(minimum, maximum, float(((bits >> 22u) ^ bits) >> 8u) / 16777216.0);
}

vec3 randomVector(float minimum, float maximum)
{
    return vec3(randomFloat(minimum, maximum), randomFloat(minimum, maximum), randomFloat(minimum, maximum));
}

// A unit vector at an angle of `degrees` to the unit vector `axis`.
vec3 randomDirection(vec3 axis, float degrees)
{
    vec3 tangent = normalize(cross(axis, abs(axis.x) < 0.5 ? vec3(1, 0, 0) : vec3(0, 1, 0)));
    float azimuth = randomFloat(0.0, radians(360.0));
    vec3 side = cos(azimuth) * tangent + sin(azimuth) * cross(axis, tangent);
    return normalize(cos(radians(degrees)) * axis + sin(radians(degrees)) * side);
}

vec3 randomDirection()
{
    return randomDirection(vec3(0, 1, 0), degrees(acos(randomFloat(-1.0, 1.0))));
}

// (s, t, depth), at least four texels inside testMap. It avoids texel edges, texel centres and the stored depths,
// where rounding or a small bias would decide the result.
vec3 randomMapPoint()
{
    vec3 steps = vec3(2 * textureSize(testMap, 0), 10);
    vec3 cell = vec3(randomFloat(8.0, steps.x - 8.0), randomFloat(8.0, steps.y - 8.0), randomFloat(2.0, 8.0));
    return (floor(cell) + randomVector(0.25, 0.75)) / steps;
}

// The fraction of a square of testMap, by area, that does not occlude `depth`. `centre` and `side` are in texels.
float computeLitFraction(vec2 centre, float side, float depth)
{
    vec2 low = centre - side / 2.0, high = centre + side / 2.0;
    float litArea = 0.0;
    for (float y = floor(low.y); y < high.y; ++y) {
        for (float x = floor(low.x); x < high.x; ++x) {
            vec2 overlap = min(high, vec2(x, y) + 1.0) - max(low, vec2(x, y));
            litArea += depth <= texelFetch(testMap, ivec2(x, y), 0).r ? overlap.x * overlap.y : 0.0;
        }
    }
    return litArea / (side * side);
}

void recordExpectation(vec4 result)
{
    if (testHasFailed)
        return;
    testResult = result;
    testHasFailed = isnan(result.x) || result.x < result.y || result.x > result.z;
}

void expectBetween(float actual, float minimum, float maximum)
{
    recordExpectation(vec4(actual, minimum, maximum, 1));
}

void expectNear(float actual, float expected, float tolerance)
{
    recordExpectation(vec4(actual, expected - tolerance, expected + tolerance, 2));
}

void expectNear(vec3 actual, vec3 expected, float tolerance)
{
    for (int i = 0; i < 3; ++i)
        expectNear(actual[i], expected[i], tolerance);
}

#include "answer.glsl"

void main()
{
    testRandomState = uint(testSeed) + uint(gl_FragCoord.x) * 2654435761u + uint(gl_FragCoord.y) * 2246822519u;
    testResult = vec4(0);
#include "test.glsl"
}
