// A slide projector whose light is occluded through a shadow map, after Everitt's demonstration of Heidrich and
// Kilgard's method. Volumetric lighting shows the beam as a stack of planes that are lit just as the surfaces are.
//
// Projector.cpp applies the slide, VolumetricSlices.cpp cuts the planes, and VolumetricLightPasses.cpp sums them.

#include "renderer/techniques/projector/ProjectorTechnique.h"

#include "renderer/techniques/common/Lighting.h"
#include "renderer/techniques/projector/ProjectorReadouts.h"
#include "renderer/techniques/projector/ProjectorSettings.h"
#include "renderer/techniques/projector/VolumetricLightPasses.h"
#include "renderer/techniques/projector/VolumetricSlices.h"
#include "renderer/techniques/shadow_map/ShadowMapCrossSection.h"
#include "renderer/techniques/shadow_map/ShadowMapDiagnosis.h"
#include "renderer/techniques/shadow_map/ShadowMapProbe.h"
#include "renderer/techniques/shadow_map/ShadowMapTechnique.h"

namespace shadowlab {
namespace {

FramePlan planProjector(const RenderContext& context)
{
    const Projector projector(context);
    const std::vector<Polygon> slices =
        sliceBeam(projector.map.frustum, context.camera, context.bounds.min.y, context[setting::projectorPlanes]);

    FramePlan plan{.passes = projector.buildSurfacePasses()};
    for (std::size_t lightIndex = 1; lightIndex < context.scene.lights.size(); ++lightIndex)
        plan.passes += context[setting::shadows]
                           ? buildShadowMapPasses(context, lightIndex, {context, lightIndex})
                           : assignToLight(context, lightIndex, {buildUnshadowedPass(context, lightIndex)});
    plan.passes += buildVolumetricPasses(projector, slices);

    if (context[setting::shadows])
        plan.techniqueData = projector.map;
    addProjectorReadouts(plan, projector, slices);
    return plan;
}

std::optional<Diagnosis> diagnoseProjector(const ExecutedFrame& frame, const Probe& probe, const Hit& surface)
{
    return diagnoseShadowMap(
        frame, probe, surface,
        {[](const RenderContext& context) { return Projector(context).map; }, {&setting::projectorPacked}});
}

Preset makeProjectorPreset(const QString& title, const QString& view, bool isVolumetricOnly = false)
{
    return {title,
            view,
            {{&setting::shadows, !isVolumetricOnly},
             {&setting::projectorOcclusion, !isVolumetricOnly},
             {&setting::projectorPlanes, isVolumetricOnly ? defaultSliceCount : 0}}};
}

Pseudocode buildProjectorPseudocode(const FramePlan& plan)
{
    const Pseudocode stencilTaggedLines{{"map ← depth from the projector", PassRole::ShadowMapDepth},
                                        {"draw the scene with ambient light", PassRole::Ambient},
                                        {"stencil ← 1 where z ≤ map[s, t]", PassRole::ShadowMapLookup},
                                        {"add slide[s, t] where stencil = 1", PassRole::SlideProjection}};
    const Pseudocode packedLines{{"map ← depth from the projector", PassRole::ShadowMapDepth},
                                 {"texture ← (slide in RGB, map in A)", PassRole::ShadowMapFilter},
                                 {"draw the scene with ambient light", PassRole::Ambient},
                                 {"add RGB where z ≤ A", PassRole::ShadowMapLookup}};
    return (plan.findPasses(PassRole::ShadowMapFilter).empty() ? stencilTaggedLines : packedLines) +
           Pseudocode{{"for each plane through the beam:"},
                      {"    scattered += slide[s, t] where lit", PassRole::VolumetricSlice},
                      {"add scattered to the image", PassRole::VolumetricComposite}};
}

} // namespace

Technique makeProjectorTechnique()
{
    using namespace setting;
    return {.id = "projector",
            .title = "Slide projector",
            .buildPlan = planProjector,
            .settings = {&projectorPlanes, &projectorDensity, &projectorPacked, &projectorOcclusion, &mapSize, &mapBias,
                         &mapSlopeBias, &mapBits, &mapLinear, &mapNear, &mapFar, &mapMatrixSource},
            .capabilities = {.projectsSlide = true},
            .defaultScene = "projector",
            .presets = {makeProjectorPreset("Slide with shadows", "camera"),
                        makeProjectorPreset("Light-space depth", "range"),
                        makeProjectorPreset("Projected depth map", "projected"),
                        makeProjectorPreset("Volumetric lighting alone", "camera", true),
                        makeProjectorPreset("Projector's view", "light"),
                        makeProjectorPreset("Projector's depth", "depth")},
            .probe = probeShadowMap,
            .diagnose = diagnoseProjector,
            .extendCrossSection = addTexelProfile,
            .buildPseudocode = buildProjectorPseudocode};
}

} // namespace shadowlab
