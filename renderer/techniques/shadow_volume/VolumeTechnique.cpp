// Shadow volumes (Crow 1977), counted in the stencil buffer (Heidmann 1991; Everitt and Kilgard 2002): a point is in
// shadow if the eye ray to it has entered more volumes than it has left.
//
// Silhouette.cpp defines the silhouette, FastSilhouette.cpp computes it, VolumeGeometry.cpp builds the sides and the
// caps, and volume.vert extrudes them.

#include "renderer/techniques/shadow_volume/VolumeTechnique.h"

#include "renderer/techniques/common/Lighting.h"
#include "renderer/techniques/shadow_volume/ModulativeShadows.h"
#include "renderer/techniques/shadow_volume/StencilMethodSelection.h"
#include "renderer/techniques/shadow_volume/StencilOverflow.h"
#include "renderer/techniques/shadow_volume/VolumeCrossSection.h"
#include "renderer/techniques/shadow_volume/VolumeDebugDraw.h"
#include "renderer/techniques/shadow_volume/VolumeDiagnosis.h"
#include "renderer/techniques/shadow_volume/VolumeMistakes.h"
#include "renderer/techniques/shadow_volume/VolumeProbe.h"

namespace shadowlab {
namespace {

/// Draws the volumes' faces that are not culled, and writes only the stencil buffer.
Pass buildCountingPass(const RenderContext& context, const ShadowVolumes& volumes, VolumeMethod method,
                       const PassDescription& description, Face culled, StencilOps ops)
{
    Pass pass = buildCameraPass(context, description, makeStencilOnlyState({.ops = ops}, Compare::Less, culled));
    // The polygon offset makes a face that is coplanar with a surface, as the light cap is, fail the depth test. A
    // larger one would miscount at corners.
    pass.state.offset = {0.01f, 4};
    // Z-fail counts the dark caps, so the far plane must not clip them.
    pass.state.depthClamp = method == VolumeMethod::ZFail;
    pass.program = {"volume.vert", "empty.frag"};
    pass.uniforms = volumes.getUniforms();
    for (const ShadowVolume& volume : volumes.list) {
        pass.draws.push_back(volume.makeSidesDraw());
        if (method == VolumeMethod::ZFail || volume.needsLightCap())
            pass.draws.push_back(volume.makeLightCapDraw());
        if (method == VolumeMethod::ZFail)
            pass.draws.push_back(volume.makeDarkCapDraw());
    }
    return pass;
}

/// Z-pass, or depth-pass (Heidmann 1991): counts the volume faces between the eye and the visible surface.
/// Valid only while the near plane is outside every volume.
Passes buildZPassPasses(const RenderContext& context, const ShadowVolumes& volumes)
{
    return {buildCountingPass(context, volumes, VolumeMethod::ZPass,
                              {PassRole::StencilCount, "front-faces", "Front faces add one",
                               "Where a front face is nearer than the surface, the eye's ray has entered a volume."},
                              Face::Back, {.onDepthPass = StencilOp::IncrementWrap}),
            buildCountingPass(context, volumes, VolumeMethod::ZPass,
                              {PassRole::StencilCount, "back-faces", "Back faces take one away",
                               "Where a back face is nearer than the surface, the eye's ray has left a volume again."},
                              Face::Front, {.onDepthPass = StencilOp::DecrementWrap})};
}

/// Z-fail, depth-fail or Carmack's reverse (Bilodeau and Songy 1999; Carmack 2000): counts the faces behind the
/// surface, as if along a ray from infinity, which is outside every volume.
Passes buildZFailPasses(const RenderContext& context, const ShadowVolumes& volumes)
{
    return {buildCountingPass(context, volumes, VolumeMethod::ZFail,
                              {PassRole::StencilCount, "back-faces", "Hidden back faces add one",
                               "Where a back face is behind the surface, a ray from far behind has entered a volume."},
                              Face::Front, {.onDepthFail = StencilOp::IncrementWrap}),
            buildCountingPass(context, volumes, VolumeMethod::ZFail,
                              {PassRole::StencilCount, "front-faces", "Hidden front faces take one away",
                               "Where a front face is behind the surface, that ray has left a volume again."},
                              Face::Back, {.onDepthFail = StencilOp::DecrementWrap})};
}

Pass buildStencilledLightingPass(const RenderContext& context, std::size_t lightIndex)
{
    Pass pass = buildLightingPass(
        context,
        {PassRole::Lighting, "light", "Add light where the stencil is 0",
         "The scene is drawn again with diffuse and specular light, which only a count of 0 lets in."},
        lightIndex, LightPassMode::Additive, "lit.frag");
    pass.state.stencil = {Compare::Equal, 0};
    return pass;
}

/// One light: build its volumes, count them, and light what is outside them. The depth buffer is already filled.
Passes buildVolumePasses(const RenderContext& context, std::size_t lightIndex, const ShadowVolumes& volumes,
                         VolumeMethod method)
{
    Passes passes =
        method == VolumeMethod::ZPass ? buildZPassPasses(context, volumes) : buildZFailPasses(context, volumes);
    passes.front().clear.stencil = lightIndex > 0; // The frame's first pass has cleared it for the first light.
    if (volumes.mayOverflow)
        passes += buildStencilOverflowPasses(context, passes.front());
    passes.push_back(context[setting::volumeModulative] ? buildModulationPass(context, lightIndex)
                                                        : buildStencilledLightingPass(context, lightIndex));
    return buildConstructionOverlayPasses(context, volumes, method) + std::move(passes);
}

FramePlan planShadowVolumes(const RenderContext& context)
{
    if (!context[setting::shadows])
        return planWithoutShadows(context);

    const bool assumesClosedMeshes = context[setting::volumeSilhouette] == VolumeSilhouette::Closed;
    const SilhouetteRule rule = assumesClosedMeshes ? SilhouetteRule::ClosedMesh : SilhouetteRule::AnyMesh;
    FramePlan plan{.passes = context[setting::volumeModulative] ? buildUnshadowedPasses(context)
                                                                : Passes{buildAmbientPass(context)},
                   .stencilMeaning = "Volumes entered minus volumes left. 0 is lit."};

    std::vector<ShadowVolumes> volumesByLight;
    for (std::size_t lightIndex = 0; lightIndex < context.scene.lights.size(); ++lightIndex) {
        const ShadowVolumes& volumes = volumesByLight.emplace_back(context, context.scene.lights[lightIndex], rule);
        const auto [method, reason] = selectStencilMethod(context, volumes);
        plan.passes += assignToLight(context, lightIndex, buildVolumePasses(context, lightIndex, volumes, method));
        plan.notes += describeVolumeChoices(context, lightIndex, volumes, reason);
        plan.overviewDraws += drawTransparentSides(volumes);
    }
    plan.notes.removeDuplicates();
    plan.passes += buildVolumeOverlay(context, volumesByLight);
    return plan;
}

Pseudocode buildVolumePseudocode(const FramePlan& plan)
{
    const bool isZFail = std::ranges::any_of(plan.findPasses(PassRole::StencilCount), [](const Pass* pass) {
        return pass->state.stencil && pass->state.stencil->ops.onDepthFail != StencilOp::Keep;
    });
    const bool isModulative = !plan.findPasses(PassRole::Modulation).empty();
    return {isModulative ? PseudocodeLine{"draw the scene, fully lit", PassRole::Lighting}
                         : PseudocodeLine{"draw depth and ambient light", PassRole::Ambient},
            {"for each light:"},
            {"    find the triangles that face it", PassRole::Illustration, 0},
            {"    find their silhouette edges", PassRole::Illustration, 1},
            {"    extrude each edge into a quad", PassRole::Illustration, 2},
            {"    close the volume with caps", PassRole::Illustration, 3},
            {isZFail ? "    back faces: stencil +1 on z-fail" : "    front faces: stencil +1 on z-pass",
             PassRole::StencilCount, 0},
            {isZFail ? "    front faces: stencil −1 on z-fail" : "    back faces: stencil −1 on z-pass",
             PassRole::StencilCount, 1},
            isModulative ? PseudocodeLine{"    darken where stencil ≠ 0", PassRole::Modulation}
                         : PseudocodeLine{"    add the light where stencil = 0", PassRole::Lighting}};
}

} // namespace

Technique makeVolumeTechnique()
{
    using namespace setting;
    return {.id = "volume",
            .title = "Shadow volumes",
            .buildPlan = planShadowVolumes,
            .settings = {&volumeMethod, &volumeShow, &volumeModulative, &volumeSilhouette},
            .capabilities = {.hasShadowVolumes = true},
            .mistakes = listVolumeMistakes(),
            .probe = probeStencilCount,
            .diagnose = diagnoseShadowVolumes,
            .extendCrossSection = addVolumeFaces,
            .buildPseudocode = buildVolumePseudocode};
}

} // namespace shadowlab
