#include "renderer/techniques/PointProbe.h"

#include "renderer/analysis/DepthPrecision.h"
#include "renderer/analysis/FragmentQuery.h"
#include "renderer/analysis/GroundTruth.h"
#include "renderer/frame/Schedule.h"
#include "renderer/rays/AreaLightSampling.h"
#include "renderer/techniques/Techniques.h"

namespace shadowlab {
namespace {

/// Runs a state's passes for one pixel into a float mask, which does not clamp the visibility.
float measureRawVisibility(const ExecutedFrame& frame, const SceneState& state, const PixelRect& pixel)
{
    RenderContext context(state, frame.context.caches, "user code", frame.context.size);
    const TextureDesc mask = context.makeImage("mask", Format::Rgba32F);
    context.target.colors.push_back(mask);

    Passes passes = schedulePasses(planFrame(context).passes, std::nullopt);
    std::erase_if(passes,
                  [](const Pass& pass) { return pass.lightIndex > 0 || pass.role == PassRole::VolumetricSlice; });
    for (Pass& pass : passes)
        if (pass.role != PassRole::ShadowMapDepth && pass.role != PassRole::ShadowMapFilter)
            pass.target.scissor = pixel;
    frame.executor.run(passes);
    return frame.executor.read<float>(mask, pixel).cells[0];
}

UserCodeResult measureUserCode(const ExecutedFrame& frame, const PixelRect& pixel)
{
    SceneState builtIn = frame.state();
    builtIn.shaders.clear();
    builtIn.passOverride = nullptr;
    // The two share their shadow map, so the user's code runs last.
    const float reference = measureRawVisibility(frame, builtIn, pixel);
    return {measureRawVisibility(frame, frame.state(), pixel), reference};
}

/// Whether ray tracing gives the technique's result within rounding distance of the pixel's centre.
bool isOnShadowEdge(const ExecutedFrame& frame, const Probe& probe)
{
    // Rasterizers snap vertices to 1/256 of a pixel, which can move a long edge by a few times that.
    constexpr float radius = 1.f / 64;
    const std::array<glm::vec2, 4> offsets{
        {{radius, radius}, {radius, -radius}, {-radius, radius}, {-radius, -radius}}};
    return std::ranges::any_of(offsets, [&](glm::vec2 offset) {
        return traceVisibilityAlong(frame.rays, frame.context.scene, frame.getEyeRay(probe.pixel, offset)) ==
               (probe.lit ? Visibility::Lit : Visibility::Dark);
    });
}

/// The causes that come before a technique's own, which all assume that its passes ran as they are written.
std::optional<Diagnosis> diagnoseAlteredFrame(const ExecutedFrame& frame, const Probe& probe)
{
    if (!frame.isVisibilityFinal())
        return Diagnosis{"unfinished", "The passes that decide this pixel have not all run yet.",
                         SuggestedFix{.label = "Run the whole frame", .finishesFrame = true}};
    if (probe.isDecidedByUserCode())
        return Diagnosis{
            "own-code",
            QString("Your code decides this pixel: it returned %1 where the reference code returns %2.")
                .arg(formatNumber(probe.userCode->returned, 3), formatNumber(probe.userCode->reference, 3))};
    if (!probe.soft && isOnShadowEdge(frame, probe))
        return Diagnosis{"edge",
                         "The pixel's centre lies on an edge, where rounding alone decides, so either result is fair."};
    if (!frame.context[setting::shadows] && probe.lit)
        return Diagnosis{"shadows-off", "Shadows are off, so all that faces the light is lit.",
                         SuggestedFix{"Turn shadows on", {{&setting::shadows, true}}}};
    if (!frame.plan.hasMistake)
        return std::nullopt;
    if (!frame.state().hiddenMistake.isEmpty())
        return Diagnosis{"quiz", "A bug is planted in this frame, and it is for you to name."};
    return Diagnosis{"mistake",
                     QString("The mistake “%1” is in these passes, and is the first thing to rule out.")
                         .arg(findActiveMistake(frame.state())->title),
                     SuggestedFix{"Turn the mistake off", getDefaults({&setting::mistake})}};
}

/// For a pixel that is wrong.
Diagnosis diagnose(const Technique& technique, const ExecutedFrame& frame, const Probe& probe, const Hit& surface)
{
    if (const std::optional<Diagnosis> found = diagnoseAlteredFrame(frame, probe))
        return *found;
    // With z-fighting the rasterizer and the ray see different surfaces.
    if (const float gap = glm::distance(surface.position, probe.position);
        frame.getObject(surface).displayName() != probe.object)
        if (const auto found =
                diagnoseDepthPrecision(frame, probe, gap, "the " + frame.getObject(surface).displayName()))
            return *found;
    if (const std::optional<Diagnosis> found =
            technique.diagnose ? technique.diagnose(frame, probe, surface) : std::nullopt)
        return *found;
    return {"unexplained", "None of the known causes fits this pixel's numbers.",
            technique.capabilities.isGroundTruth ? std::nullopt : std::optional(SuggestedFix::useRayTracing())};
}

void compareWithGroundTruth(const Technique& technique, const ExecutedFrame& frame, Probe& probe)
{
    probe.soft = frame.light().radius > 0;
    const std::optional<Hit> surface = frame.rays.firstSurface(frame.getEyeRay(probe.pixel));
    if (!surface) {
        // At a silhouette the ray may miss what the rasterizer drew. There is then no ground truth to differ from.
        probe.groundTruthVisibility = probe.visibility;
        probe.isGroundTruthLit = probe.lit;
        return;
    }
    const GroundTruthSample truth = GroundTruthSample::fromHit(
        *surface, frame.light(), computeLightVisibility(frame.rays, {&surface, 1}, frame.light(), probe.pixel)[0]);
    probe.isEdgeOn = truth.isEdgeOn;
    probe.groundTruthVisibility = truth.isEdgeOn ? probe.visibility : truth.visibility;
    probe.isGroundTruthLit = probe.groundTruthVisibility >= litThreshold;
    if (probe.groundTruthVisibility < 1 && probe.facesLight && probe.isInSpotCone)
        if (const std::optional<Hit> blocker = frame.rays.firstCaster(frame.rays.shadowRay(*surface, frame.light())))
            probe.blocker = makeOccluder(frame, *blocker);

    if (truth.computeError(probe.visibility) != 0) {
        probe.diagnosis = diagnose(technique, frame, probe, *surface);
    } else if (probe.groundTruthVisibility == 1 && probe.visibility < 1 - minVisibleDimming && technique.diagnose &&
               frame.isVisibilityFinal() && !frame.plan.hasMistake && !probe.isDecidedByUserCode()) {
        probe.dimmed = true; // It stays so only if the technique can say why.
        probe.diagnosis = technique.diagnose(frame, probe, *surface);
        probe.dimmed = probe.diagnosis.has_value();
    }
    // A fix is worked out for the built-in code, and the user's may ignore the settings that it changes.
    if (probe.userCode && probe.diagnosis)
        probe.diagnosis->remedy.reset();
}

} // namespace

Probe probePoint(const ExecutedFrame& frame)
{
    const Technique& technique = findTechnique(frame.state().technique);
    Probe probe{.origin = frame.context.scene.origin, .pin = *frame.state().probe};
    const std::optional<Pass> fragmentQuery = locateFragment(frame, probe);
    if (!fragmentQuery || frame.context.scene.lights.empty())
        return probe;

    if (probe.surface) {
        const PixelRect pixel = *fragmentQuery->target.scissor;
        probe.hasLight = true;
        probe.facesLight = frame.light().isFacedBy(probe.position, probe.normal);
        probe.isInSpotCone = frame.light().isInLightCone(probe.position);
        probe.visibility = float(frame.executor.read<glm::u8vec4>(frame.context.mask(), pixel).cells[0].r) / 255;
        probe.lit = probe.visibility >= litThreshold;
        if ((!frame.state().shaders.empty() || frame.state().passOverride) && frame.isVisibilityFinal())
            probe.userCode = measureUserCode(frame, pixel);
    }
    if (technique.probe)
        probe.details = technique.probe(frame, probe, *fragmentQuery);
    if (probe.surface)
        compareWithGroundTruth(technique, frame, probe);
    return probe;
}

CrossSection buildCrossSection(const ExecutedFrame& frame, const Probe& probe)
{
    CrossSection section = intersectScene(frame, probe);
    if (const auto extend = findTechnique(frame.state().technique).extendCrossSection)
        extend(section, frame);
    // The technique's own caption would describe code that did not run.
    if (probe.isDecidedByUserCode())
        section.caption.clear();
    return section;
}

} // namespace shadowlab
