#include "tests/exercises/SampleAnswers.h"

#include "lessons/exercises/ShaderValidationRun.h"
#include "renderer/import/ModelImport.h"

#include <QGuiApplication>

namespace shadowlab::test {
namespace {

/// Each sample is the body of the function, after any global code that ends with `@`.
SampleAnswers wrapInFunction(const QString& signature, SampleAnswers samples)
{
    const auto wrap = [&](QString& code) {
        code = code.left(std::max<qsizetype>(code.indexOf('@'), 0)) + '\n' + signature + "\n{\n" +
               code.section('@', -1) + "\n}\n";
    };
    std::ranges::for_each(samples.right, wrap);
    std::ranges::for_each(samples.wrong, wrap, &WrongSample::code);
    return samples;
}

SampleAnswers makePlanarSamples()
{
    const QString byColumns = "mat4 m;\nfor (int i = 0; i < 4; ++i) { m[i] = %1; m[i][i] -= dot(P, L); }\nreturn m;";
    return wrapInFunction(
        "mat4 shadowMatrix(vec4 P, vec4 L)",
        {{byColumns.arg("L * P[i]"),
          "mat4 position, plane;\nfloat sign(vec4 a, vec4 b) { return dot(a, b); }\nvoid main() {}\n@"
          "position = sign(P, L) * mat4(1);\nplane = outerProduct(L, P);\nreturn position - plane;"},
         {{byColumns.arg("P * L[i]")},
          {"L = vec4(L.xyz, 1);\n" + byColumns.arg("L * P[i]"), "taken for a point"},
          {"return mat4(L.y, 0, 0, 0,  -L.x, 0, -L.z, -L.w,  0, 0, L.y, 0,  0, 0, 0, L.y);", "Only the floor"},
          {"P.xyz = normalize(P.xyz);\n" + byColumns.arg("L * P[i]"), "need not have length 1"},
          {"#define JOIN(a, b) a##b\nuniform mat4 JOIN(squ, ash);@return JOIN(squ, ash);", "uniform is never set"}}});
}

SampleAnswers makeLightSpaceSamples()
{
    const QString clip = "vec4 c = P * (V * vec4(p, 1.0));\n";
    return wrapInFunction("vec3 toMapSpace(vec3 p, mat4 V, mat4 P)",
                          {{clip + "return (c.xyz / c.w + 1.0) / 2.0;",
                            "#define clamp(a) a\n#define point 0.5\nstruct MapPoint { vec4 where; float distance; };\n"
                            "const mat4 bias = mat4(.5, 0, 0, 0, 0, .5, 0, 0, 0, 0, .5, 0, point, point, point, 1);\n"
                            "MapPoint toMap(vec4 v) { return MapPoint(bias * v, v.w); }@"
                            "MapPoint m = toMap(P * V * vec4(p, 1));\nreturn clamp(m.where.xyz / m.distance);"},
                           {{clip + "return (c.xyz + 1.0) / 2.0;", "No perspective divide"},
                            {clip + "return (c / c.w).xyz;", "No bias matrix"},
                            {"vec4 c = V * P * vec4(p, 1);\nreturn c.xyz / c.w * 0.5 + 0.5;"},
                            {"in vec4 mapPosition;@return mapPosition.xyz / mapPosition.w;"},
                            {"vec3 towardsLight(vec3 p);@return towardsLight(p);", "function 'towardsLight'"}}});
}

SampleAnswers makeComparisonSamples()
{
    return wrapInFunction("float visibility(sampler2D map, vec3 p)",
                          {{"return step(p.z, texture(map, p.xy).r);",
                            "uniform sampler2D map;\nconst float step = 0.001, mask = 1.0;@"
                            "if (p.xy != clamp(p.xy, 0.0, 1.0)) return mask;\n"
                            "float nearest = texelFetch(map, ivec2(p.xy * textureSize(map, 0)), 0).x;\n"
                            "return p.z - step < nearest ? mask : 0.0;"},
                           {{"return step(texture(map, p.xy).r, p.z);", "reversed"},
                            {"return step(p.z, texture(map, p.xy * 0.5 + 0.5).r);"},
                            {"return p.z > texture(map, p.xy).r ? -5.0 : 1.0;", "got -5, expected 0"},
                            {"return p.z > texture(map, p.xy).r ? 0.0 : 2.0;", "got 2, expected 1"},
                            {"uniform sampler2D other;@return step(p.z, texture(other, p.xy).r);", "No texture"},
                            {"return bias;", "line 4: 'bias' undeclared"}}});
}

SampleAnswers makeSamplerSamples()
{
    return wrapInFunction("float visibility(sampler2DShadow map, vec4 p)",
                          {{"return textureProj(map, p);",
                            "#define LOOKUP texture\n@vec3 q = p.xyz / p.w;\nreturn p.w > 0.0 ? LOOKUP(map, q) : 1.0;"},
                           {{"return texture(map, vec3(p));", "No divide"},
                            {"return texture(map, vec3(p.x / p.w, p.y / p.w, p.z));", "not divided"},
                            {"return texture(map, p.xyz / p.w) > 0.5 ? 0.0 : 1.0;", "inverted"},
                            {"return round(textureProj(map, p));", "without a threshold"},
                            {"return 0.0;", "Shadow everywhere"}}});
}

SampleAnswers makeSlopeSamples()
{
    const QString slope = "float slope = tan(acos(min(dot(n, l), 1.0)));\n";
    return wrapInFunction("float slopeBias(vec3 n, vec3 l, float texel)",
                          {{slope + "return texel * (0.5 + slope);", "return 0.002 + texel / max(dot(n, l), 0.05);",
                            "return texel * clamp(1.5 * length(cross(n, l)) / max(dot(n, l), 1e-3), 1.0, 10.0);"},
                           {{"return 2.0 * texel;", "Too little"},
                            {"return 10.0 * texel;", "Too much"},
                            {"return texel * length(cross(n, l));"},
                            {slope + "return 0.08 * (0.5 + slope);", "texel width"},
                            {"return texel / l.y;", "grows with the angle"}}});
}

SampleAnswers makePcfSamples()
{
    const auto sumTaps = [](int first, int last, const QString& offset, const QString& result) {
        return QString("float lit = 0.0, depth = 0.0, n = 0.0;\n"
                       "for (int i = %1; i <= %2; ++i) for (int j = %1; j <= %2; ++j) {\n"
                       "    float stored = texture(map, p.xy + %3).r;\n"
                       "    lit += p.z > stored ? 0.0 : 1.0; depth += stored; n += 1.0;\n}\nreturn %4;")
            .arg(first)
            .arg(last)
            .arg(offset, result);
    };
    const QString texels = "vec2(i, j) / vec2(textureSize(map, 0))";
    return wrapInFunction(
        "float visibility(sampler2D map, vec3 p)",
        {{sumTaps(-1, 1, texels, "lit / 9.0"),
          sumTaps(0, 3, "(vec2(i, j) - 1.5) / vec2(textureSize(map, 0))", "lit / n"),
          "#define cascades 2\nuniform float bias = 0.0005;@p.z -= bias;\n" + sumTaps(-2, 2, texels, "lit / n")},
         {{sumTaps(-1, 1, texels, "p.z > depth / n ? 0.0 : 1.0"), "still hard"},
          {sumTaps(0, 2, texels, "lit / n"), "off centre"},
          {sumTaps(-1, 1, "vec2(i, j) / 128.0", "lit / n"), "a whole texel apart"},
          {sumTaps(-1, 1, texels, "lit"), "expected 1. Divide the sum"},
          {sumTaps(-1, 1, texels, "lit / 7.2"), "got 1.25, expected 1"},
          {sumTaps(-1, 1, texels, "lit == 0.0 ? 0.0 : lit == n ? 1.0 : 0.5"), "got 0.5"},
          {sumTaps(-1, 1, "vec2(i, 0) / vec2(textureSize(map, 0))", "lit / n"), "every texel"},
          {sumTaps(-1, 1, texels, "1.0 - lit / n"), "inverted. A visibility of 1 means lit"}}});
}

SampleAnswers makeExtrusionSamples()
{
    return wrapInFunction("vec4 extrude(vec3 p, vec4 l)",
                          {{"return vec4(p * l.w - l.xyz, 0);",
                            "vec3 normal;@if (l.w == 0.0) return -l;\nnormal = normalize(p - l.xyz);\n"
                            "return vec4(normal, 0.0);"},
                           {{"return vec4(p + 1000.0 * (p * l.w - l.xyz), 1);", "has an end"},
                            {"return vec4(p * l.w - l.xyz, 1e-7);", "got 1e-07, expected 0"},
                            {"return vec4(normalize(p - l.xyz), 0);", "taken for a point"},
                            {"return vec4(l.xyz - p * l.w, 0);"},
                            {"uniform vec4 lightPosition;@return vec4(p * lightPosition.w - lightPosition.xyz, 0);"}}});
}

SampleAnswers makeZFailSamples()
{
    const QString answer = "void firstCount()\n{\n%1\n}\nvoid secondCount()\n{\n%2\n}\nvoid addLight()\n{\n%3\n}\n";
    const QString keepDepth = "glDepthMask(GL_FALSE);\n";
    const QString back = "glCullFace(GL_FRONT);\nglStencilOp(GL_KEEP, GL_INCR, GL_KEEP);";
    const QString front = "glCullFace(GL_BACK);\nglStencilOp(GL_KEEP, /* hidden */ GL_DECR, GL_KEEP);";
    const QString keep = "glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);\n";
    const QString light = keep + "glDepthFunc(GL_EQUAL);\nglStencilFunc(GL_EQUAL, 0, ~0u);";
    const QString bothFaces = "glDrawBuffer(GL_NONE);\nglDisable(GL_CULL_FACE);\nglDepthFunc(GL_GEQUAL);\n"
                              "glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_KEEP, GL_INCR_WRAP);\n"
                              "glStencilOpSeparate(GL_BACK, GL_KEEP, GL_KEEP, GL_DECR_WRAP);";
    const QString fixedFunction =
        "#define ZERO 128\nconst GLuint allBits = (GLuint)~0;\n" +
        answer.arg("glPushAttrib(GL_COLOR_BUFFER_BIT | GL_POLYGON_BIT); glClearStencil(ZERO);\n"
                   "glClear(GL_STENCIL_BUFFER_BIT); glColorMask(0, 0, 0, 0); glDepthMask(0); glDisable(GL_BLEND);\n"
                   "glDisable(GL_LIGHTING); glShadeModel(GL_FLAT); glStencilFunc(GL_ALWAYS, 1, 0xFFFFFFFFL);\n"
                   "glEnable(GL_POLYGON_OFFSET_FILL); glPolygonOffset(0.0f, 2.0f); glStencilMask(allBits);\n"
                   "glStencilOp(GL_KEEP, GL_DECR_WRAP_EXT, GL_KEEP);",
                   "glFrontFace(GL_CW); glStencilOp(GL_KEEP, GL_INCR_WRAP_EXT, GL_KEEP);",
                   "glPopAttrib(); glEnable(GL_LIGHT0); glBlendFunc(GL_ONE, GL_ONE); glDepthFunc(GL_EQUAL);\n"
                   "glStencilFuncSeparate(GL_FRONT_AND_BACK, GL_EQUAL, ZERO, allBits);\n"
                   "glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);");
    return {{answer.arg(keepDepth + back, front, light),
             answer.arg(keepDepth + bothFaces, keep, light + "glDrawBuffer(GL_BACK);"), fixedFunction},
            {{answer.arg(keepDepth + "glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);",
                         "glCullFace(GL_FRONT);\nglStencilOp(GL_KEEP, GL_KEEP, GL_DECR);",
                         "glCullFace(GL_BACK);\n" + light),
              "z-pass"},
             {answer.arg(back, front, light + "glDepthFunc(GL_LEQUAL);"), "Depth writes"},
             {answer.arg(keepDepth + front, back, "glCullFace(GL_BACK);\n" + light), "do not cancel"},
             {answer.arg(keepDepth + back, front, light + "glDepthFunc(GL_ALWAYS);"), "hidden surfaces"},
             {answer.arg(keepDepth + back + "glDisable(GL_DEPTH_CLAMP);", front, light), "far caps"},
             {answer.arg(keepDepth + back, front, light + "glDisable(GL_DEPTH_TEST);"), "hidden surfaces"},
             {answer.arg(keepDepth + back + "glColorMask(0, 0, 0, 0);", front, light), "enable colour writes"},
             {answer.arg(keepDepth + back, front, light + "glDisable(GL_BLEND);"), "GL_BLEND is GL_FALSE"}}};
}

} // namespace

SampleAnswers getSampleAnswers(const QString& exerciseId)
{
    const std::map<QString, SampleAnswers (*)()> factories{{"planar-matrix", makePlanarSamples},
                                                           {"light-space", makeLightSpaceSamples},
                                                           {"depth-comparison", makeComparisonSamples},
                                                           {"shadow-sampler", makeSamplerSamples},
                                                           {"slope-bias", makeSlopeSamples},
                                                           {"pcf", makePcfSamples},
                                                           {"extrusion", makeExtrusionSamples},
                                                           {"zfail-state", makeZFailSamples}};
    return factories.at(exerciseId)();
}

int runWithWorkers(int argc, char** argv, const std::function<int()>& run)
{
    for (const auto worker : {runImportWorker, runValidationWorker})
        if (const std::optional<int> status = worker(argc, argv))
            return *status;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QGuiApplication application(argc, argv);
    return run();
}

} // namespace shadowlab::test
