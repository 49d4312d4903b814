#include "renderer/gl/ShaderMigration.h"

#include <QRegularExpression>

namespace shadowlab {
namespace {

using Renames = std::initializer_list<std::pair<const char*, const char*>>;

const Renames fileRenames{
    {"add_haze.frag", "volumetric_composite.frag"},
    {"backdrop.frag", "sky.frag"},
    {"cutout.glsl", "alpha_test.glsl"},
    {"darken.frag", "modulate.frag"},
    {"guide.frag", "clay.frag"},
    {"guide.glsl", "clay_shading.glsl"},
    {"map_receiver.glsl", "receiver_plane_bias.glsl"},
    {"nothing.frag", "empty.frag"},
    {"range.frag", "light_depth.frag"},
    {"screen.vert", "fullscreen.vert"},
    {"slide.glsl", "projective_texture.glsl"},
    {"snap.glsl", "subpixel_snap.glsl"},
    {"tint.frag", "flat_color.frag"},
    {"watch.glsl", "probe_capture.glsl"},
    {"wide_count.frag", "float_count.frag"},
    {"wide_count_test.frag", "float_count_test.frag"},
};

/// These are replaced only before a parenthesis.
const Renames functionRenames{
    {"beside", "offsetShadowCoord"},
    {"chebyshevBound", "computeChebyshevBound"},
    {"cutBleeding", "reduceLightBleeding"},
    {"cutHoles", "applyAlphaTest"},
    {"diffuseAndSpecular", "computeDirectLight"},
    {"discTurn", "getDiskRotation"},
    {"distanceOf", "toLightDistance"},
    {"drawGuide", "shadeClay"},
    {"evenDepth", "linearizeDepth"},
    {"filterOver", "filterOverDisk"},
    {"inBeam", "isInSpotCone"},
    {"lineDepth", "offsetLineDepth"},
    {"mapScale", "getTexelScale"},
    {"placeOnFace", "toMapCoord"},
    {"project", "applySlide"},
    {"receiverAt", "makeReceiver"},
    {"slideAt", "sampleSlide"},
    {"snapped", "snapToSubpixel"},
    {"storedMoments", "readMoments"},
    {"tap", "sampleTap"},
    {"towardsLight", "getLightDirection"},
    {"warp", "warpDepth"},
    {"watch", "captureForProbe"},
    {"compare", "compareDepth"},
};

const Renames identifierRenames{
    {"litShare", "computeVisibility"},
    {"picture", "fragColor"},
    {"bias", "depthBias"},
    {"cutoff", "alphaCutoff"},
    {"beamFromWorld", "spotFromWorld"},
    {"squash", "planarShadowMatrix"},
    {"beforeLight", "lightPlane"},
    {"onPlane", "projectedPosition"},
    {"withoutLight", "unlitColor"},
    {"followsPlane", "usesReceiverPlane"},
    {"turnsDisc", "rotatesDisk"},
    {"poissonDisc", "poissonDisk"},
    {"widestRadius", "maxFilterRadius"},
    {"bleedCut", "bleedingReduction"},
    {"leastSpread", "minStandardDeviation"},
    {"extrusion", "extrusionLength"},
    {"darkening", "shadowColor"},
    {"wideCount", "floatCount"},
    {"haze", "scatteredLight"},
    {"lightNumber", "lightIndex"},
    {"inFront", "ignoresDepth"},
    {"wantedKind", "captureKind"},
    {"wantedNumber", "captureIndex"},
    {"watchedCounts", "capturedCounts"},
    {"watchedValues", "capturedValues"},
    {"WATCHED", "PROBE_CAPTURE"},
    {"TAP", "FILTER_TAP"},
    {"WORKING", "FILTER_STATE"},
    {"MAP_PLACE", "MAP_COORD"},
    {"CUTOUT", "ALPHA_TEST"},
    {"CLIPPED", "CLIP_CASTERS"},
    {"KEEP_LIGHT_OUT", "MASK_LIGHT"},
    {"PARALLEL_LIGHT", "DIRECTIONAL_LIGHT"},
    {"ROUND_BEAM", "ROUND_SPOT"},
    {"SQUARE_BEAM", "SQUARE_SPOT"},
    {"BY_LENGTH", "EXTRUDE_BY_LENGTH"},
    {"TO_FLOOR", "EXTRUDE_TO_FLOOR"},
    {"ATMOSPHERE", "VOLUMETRIC"},
    {"SEEN_THROUGH", "ALWAYS_ON_TOP"},
    {"STORED_DEPTH", "OCCLUDER_DEPTH"},
};

/// Flat varyings that a fragment shader now reads as uniforms.
const Renames varyingRenames{
    {"lightPlace", "lightPosition"}, {"directLight", "lightColor"}, {"ambientLight", "ambient"},
    {"baseColor", "materialColor"},  {"eyePlace", "eye"},
};

/// Regular expressions, and their replacements.
const Renames structuralChanges{
    {R"(#include "shading_constants.glsl")", "uniform vec4 lightPosition;"},
    {R"([ ]*handOnConstants\(\);\n?)", ""},
    {R"(flat in vec2 gloss;)",
     "uniform float specular;\nuniform float shininess;\n#define gloss vec2(specular, shininess)"},
    // One sign for all vertices: that of each vertex's w folds a triangle that reaches past the light.
    {R"(\bsign\(projectedPosition\.w\))", "sign(projectedPosition.w * dot(lightPlane, world))"},
    {R"((?s)#include "vertex.glsl"(.*)\btexCoord = uv;)",
     R"(#include "material_vertex.glsl"\1passMaterialAttributes();)"},
    {R"(#ifdef GLOWING\b)", "#if 1"},
    {R"((\.|float )range\b)", R"(\1depth)"},
    {R"((#define computeVisibility) compare\b)", R"(\1 compareDepth)"},
    {R"(( *)(surface\.color = tintByCascade\(.*\);))", "#ifdef TINT_CASCADES\n\\1\\2\n#endif"},
    {R"((uniform sampler2D |texelFetch\()visibility\b)", R"(\1tracedVisibility)"},
};

} // namespace

QString migrateShaderName(const QString& file)
{
    const auto renamed = std::ranges::find_if(fileRenames, [&](const auto& rename) { return file == rename.first; });
    return renamed == fileRenames.end() ? file : renamed->second;
}

QStringList findFormerFunctionNames(const QStringList& functions)
{
    QStringList formerNames;
    for (const auto& [from, to] : functionRenames)
        if (functions.contains(to))
            formerNames << from;
    return formerNames;
}

QString migrateShaderText(const QString& file, QString text, const QStringList& answerFunctions)
{
    QString aliases;
    const auto rename = [&](const Renames& renames, const QString& suffix) {
        for (const auto& [from, to] : renames) {
            // The first alternative skips comments and file names.
            text.replace(QRegularExpression(QString(R"((?://.*|#include.*)(*SKIP)(*FAIL)|\b%1\b%2)").arg(from, suffix)),
                         to);
            if (answerFunctions.contains(from))
                aliases += QString("#define %1 %2\n").arg(from, to);
        }
    };

    for (const auto& [from, to] : fileRenames)
        text.replace(QRegularExpression(QString(R"((#include "(?:\./)?)%1")").arg(QRegularExpression::escape(from))),
                     QString(R"(\1%1")").arg(to));
    rename(functionRenames, R"((?=\s*\())");
    rename(identifierRenames, {});
    if (!file.endsWith(".vert")) {
        for (const auto& [from, to] : varyingRenames)
            text.replace(QRegularExpression(QString(R"(flat in (?=\w+ %1;))").arg(from)), "uniform ");
        rename(varyingRenames, {});
    }
    for (const auto& [pattern, replacement] : structuralChanges)
        text.replace(QRegularExpression(pattern), replacement);
    return aliases + text;
}

} // namespace shadowlab
