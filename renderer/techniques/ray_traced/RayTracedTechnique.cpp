// Shadow rays (Appel 1968): a point is in shadow if the segment from it to the light meets a caster.
//
// renderer/rays/Visibility.cpp traces the rays, and traced.frag lights what they reached.

#include "renderer/techniques/ray_traced/RayTracedTechnique.h"

#include "renderer/techniques/common/Lighting.h"
#include "renderer/techniques/ray_traced/ProgressiveSampling.h"

namespace shadowlab {
namespace {

Pass buildTracePass(const RenderContext& context, const TracedVisibility& traced)
{
    Pass pass =
        buildCameraPass(context,
                        {PassRole::Illustration, "trace", "Trace the shadow rays",
                         "On the CPU, a ray through each pixel finds a surface, and a ray from there to the light "
                         "finds whether anything is in the way. White pixels reached the light. An area light "
                         "gets many rays, and grey is the fraction that arrive."},
                        {.depthTest = std::nullopt, .depthWrite = false});
    pass.fromCache = traced.fromCache;
    pass.target = {{context.colorImage()}};
    pass.program = {"fullscreen.vert", "show_channel.frag"};
    pass.uniforms = {{"lightIndex", 0}};
    pass.inputs = {{"tracedVisibility", traced.image}};
    pass.draws = {DrawCall::fullscreenTriangle()};
    return pass;
}

FramePlan planRayTracedShadows(const RenderContext& context)
{
    if (!context[setting::shadows])
        return planWithoutShadows(context);

    const TracedVisibility traced = traceNextSamples(context);
    FramePlan plan{.passes = {buildTracePass(context, traced)},
                   .needsRefinement = traced.sampleCount < raysPerPenumbra};
    if (plan.needsRefinement)
        plan.notes << QString("Refining the penumbras: %1 of %2 rays.").arg(traced.sampleCount).arg(raysPerPenumbra);

    for (std::size_t lightIndex = 0; lightIndex < context.scene.lights.size(); ++lightIndex) {
        Pass pass =
            buildLightingPass(context,
                              {PassRole::Lighting, "shade", "Light what the rays reached",
                               "The same lighting as in the other techniques, with the rays' results as a texture."},
                              lightIndex, getLightPassMode(lightIndex), "traced.frag");
        pass.inputs = {{"tracedVisibility", traced.image, {Filter::Linear}}};
        pass.uniforms += {{"lightIndex", int(lightIndex)}, {"sampleOffset", glm::vec2(0)}};
        plan.passes += assignToLight(context, lightIndex, {pass});
    }
    return plan;
}

Pseudocode buildRayTracedPseudocode(const FramePlan&)
{
    return {{"for each pixel:"},
            {"    p ← first hit of the primary ray", PassRole::Illustration},
            {"    cast shadow rays from p to the light", PassRole::Illustration},
            {"    visibility ← unoccluded fraction", PassRole::Illustration},
            {"colour ← ambient + visibility × direct", PassRole::Lighting}};
}

} // namespace

Technique makeRayTracedTechnique()
{
    return {.id = "raytrace",
            .title = "Ray tracing",
            .buildPlan = planRayTracedShadows,
            .capabilities = {.isGroundTruth = true},
            .buildPseudocode = buildRayTracedPseudocode};
}

} // namespace shadowlab
