// Shadow mapping (Williams 1978): a point is in shadow if the light sees something nearer in its direction.
//
// LightFrustum.cpp fits the light's frustum, and ShadowMap.cpp draws the casters' depths through it. In the camera's
// pass, map.frag finds each fragment in that map (map_space.glsl) and compares the depths (filter_nearest.glsl).

#include "renderer/techniques/shadow_map/ShadowMapTechnique.h"

#include "renderer/techniques/common/Lighting.h"
#include "renderer/techniques/shadow_map/ShadowMapCrossSection.h"
#include "renderer/techniques/shadow_map/ShadowMapDiagnosis.h"
#include "renderer/techniques/shadow_map/ShadowMapFilters.h"
#include "renderer/techniques/shadow_map/ShadowMapMistakes.h"
#include "renderer/techniques/shadow_map/ShadowMapProbe.h"
#include "renderer/techniques/shadow_map/ShadowMapReadouts.h"

namespace shadowlab {

Passes buildShadowMapPasses(const RenderContext& context, std::size_t lightIndex, const ShadowMap& map)
{
    Passes passes = map.buildDepthPasses(context);               // From the light: keep each texel's nearest depth.
    passes += buildMomentPasses(context, map);                   // For a variance shadow map only: blur it.
    passes.push_back(buildLookupPass(context, lightIndex, map)); // From the camera: compare with that depth.
    return assignToLight(context, lightIndex, std::move(passes));
}

namespace {

FramePlan planShadowMapping(const RenderContext& context)
{
    if (!context[setting::shadows])
        return planWithoutShadows(context);

    FramePlan plan;
    for (std::size_t lightIndex = 0; lightIndex < context.scene.lights.size(); ++lightIndex) {
        const ShadowMap map(context, lightIndex);
        plan.passes += buildShadowMapPasses(context, lightIndex, map);
        plan.notes += describeMapChoices(context, context.scene.lights[lightIndex], map);
        if (lightIndex == 0) {
            plan.readouts = describeCoordinateSpaces(context, map);
            plan.techniqueData = map;
        }
    }
    plan.notes.removeDuplicates();
    return plan;
}

std::optional<Diagnosis> diagnoseShadowMapping(const ExecutedFrame& frame, const Probe& probe, const Hit& surface)
{
    return diagnoseShadowMap(frame, probe, surface,
                             {[](const RenderContext& context) { return ShadowMap(context, 0); }});
}

Pseudocode buildShadowMapPseudocode(const FramePlan& plan)
{
    const Pseudocode depthLines{{"from the light, for each texel:", PassRole::ShadowMapDepth},
                                {"    map[texel] ← nearest depth", PassRole::ShadowMapDepth}};
    const Pseudocode transformLines{{"from the camera, for each fragment:", PassRole::ShadowMapLookup},
                                    {"    (s, t, z) ← position in light space", PassRole::ShadowMapLookup}};
    const PseudocodeLine shadingLine{"    colour ← ambient + visibility × direct", PassRole::ShadowMapLookup};
    if (plan.findPasses(PassRole::ShadowMapFilter).empty())
        return depthLines + transformLines +
               Pseudocode{{"    visibility ← z − bias ≤ map[s, t]", PassRole::ShadowMapLookup}, shadingLine};
    return depthLines + Pseudocode{{"moments ← prefiltered map", PassRole::ShadowMapFilter}} + transformLines +
           Pseudocode{{"    visibility ← bound(moments[s, t], z)", PassRole::ShadowMapLookup}, shadingLine};
}

} // namespace

Technique makeShadowMapTechnique()
{
    using namespace setting;
    return {.id = "map",
            .title = "Shadow map",
            .buildPlan = planShadowMapping,
            .settings = {&mapSize,     &mapBias, &mapSlopeBias,  &mapNormalOffset,  &mapFilter,
                         &mapKernel,   &mapTaps, &mapRotateTaps, &mapReceiverPlane, &mapBleedingReduction,
                         &mapExponent, &mapFit,  &mapCascades,   &mapSplit,         &mapTint,
                         &mapSnap,     &mapBits, &mapLinear,     &mapCube,          &mapFov,
                         &mapWidth,    &mapNear, &mapFar,        &mapMatrixSource},
            .mistakes = listShadowMapMistakes(),
            .probe = probeShadowMap,
            .diagnose = diagnoseShadowMapping,
            .extendCrossSection = addTexelProfile,
            .buildPseudocode = buildShadowMapPseudocode};
}

} // namespace shadowlab
