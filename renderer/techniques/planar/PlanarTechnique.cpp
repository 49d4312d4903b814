// Planar projected shadows (Blinn 1988): draw each caster again, projected onto the plane and dark.
//
// PlanarProjectionMatrix.h has the matrix, and planar.vert applies it.

#include "renderer/techniques/planar/PlanarTechnique.h"

#include "renderer/frame/SceneDraws.h"
#include "renderer/techniques/common/Lighting.h"
#include "renderer/techniques/planar/PlanarProbe.h"
#include "renderer/techniques/planar/PlanarProjectionMatrix.h"
#include "renderer/techniques/planar/PlanarReadouts.h"
#include "renderer/techniques/planar/PlanarSettings.h"

namespace shadowlab {
namespace {

constexpr ShaderFeature clipCastersFeature{"CLIP_CASTERS"}, maskLightFeature{"MASK_LIGHT"};

Pass buildReceiverMaskPass(const RenderContext& context, const PlanarReceiver& receiver)
{
    Pass pass = buildCameraPass(
        context,
        {.role = PassRole::ReceiverMask,
         .id = "mark" + receiver.idSuffix,
         .title = "Mark the " + receiver.object.displayName() + " in the stencil",
         .explanation = "The plane is drawn again, with no colour, and leaves a 1 wherever the camera sees it."},
        makeStencilOnlyState({Compare::Always, 1, {.onDepthPass = StencilOp::Replace}}, Compare::Equal));
    pass.clear.stencil = true;
    pass.program = {"position.vert", "empty.frag"};
    pass.draws = buildShapeDraws(receiver.object, context.scene.time);
    return pass;
}

PipelineState makeProjectionState(const RenderContext& context)
{
    PipelineState state{.depthTest = Compare::LessOrEqual, .depthWrite = false, .blend = Blend::Multiply};
    if (context[setting::planarOffset])
        state.offset = {-1, -16};
    if (context[setting::planarClip])
        state.clipPlanes = 2;
    if (context[setting::planarTrim] || context[setting::planarOnce])
        state.stencil = {Compare::Equal,
                         context[setting::planarTrim] ? 1 : 0,
                         {.onDepthPass = context[setting::planarOnce] ? StencilOp::Increment : StencilOp::Keep}};
    return state;
}

Pass buildProjectionPass(const RenderContext& context, const PlanarReceiver& receiver)
{
    Pass pass = buildCameraPass(context,
                                {PassRole::PlanarShadow, "squash" + receiver.idSuffix,
                                 "Project the casters onto the " + receiver.object.displayName(),
                                 "Every caster is drawn again through the shadow matrix, and darkens what it covers."},
                                makeProjectionState(context));
    pass.clear.stencil = !context[setting::planarTrim];
    pass.program = {"planar.vert", "planar.frag"};
    pass.program.setFeature(clipCastersFeature, context[setting::planarClip]);

    // Darkening twice would give the wrong colour where two lights' shadows overlap. So each further light is added
    // after its shadows are drawn, and they mask it out.
    if (getLightPassMode(receiver.lightIndex) == LightPassMode::Additive) {
        pass.explanation = "Every caster is drawn again through the shadow matrix. It sets alpha to 1, where this "
                           "light will not be added.";
        pass.state.blend = Blend::Add;
        pass.program.setFeature(maskLightFeature);
    }

    bindLight(pass, context, receiver.lightIndex);
    const glm::vec4 light = context.scene.lights[receiver.lightIndex].homogeneous();
    const Material material = receiver.object.finish.appliedTo(receiver.object.mesh().materials[0]);
    pass.uniforms += {{"plane", receiver.plane},
                      {"lightPlane", glm::vec4(0, 0, 0, glm::dot(receiver.plane, light)) - receiver.plane * light.w},
                      {"planeColor", material.color},
                      {"ambient", context.scene.ambient},
                      {"unlitColor", material.color * context.scene.ambient + material.emission}};

    for (const Object& caster : context.scene.objects) {
        if (!isCaster(caster) || &caster == &receiver.object)
            continue;
        const glm::mat4 matrix = receiver.getShadowMatrix(context, caster);
        for (DrawCall& draw : buildShapeDraws(caster, context.scene.time)) {
            draw.uniforms.push_back({"planarShadowMatrix", matrix});
            pass.draws.push_back(std::move(draw));
        }
    }
    return pass;
}

Passes buildPlanarPasses(const RenderContext& context, std::size_t lightIndex)
{
    Passes shadows;
    for (const PlanarReceiver& receiver : findPlanarReceivers(context, lightIndex)) {
        if (context[setting::planarTrim])
            shadows.push_back(buildReceiverMaskPass(context, receiver));
        shadows.push_back(buildProjectionPass(context, receiver));
    }

    Pass lighting = buildUnshadowedPass(context, lightIndex);
    if (getLightPassMode(lightIndex) == LightPassMode::Base || shadows.empty())
        return Passes{lighting} + shadows;

    lighting.title = "Add the light outside its shadows";
    lighting.explanation = "The light is added wherever its projected casters left alpha at 0.";
    // Alpha is cleared before the shadows set it, and not after.
    std::swap(lighting.clear.alpha, shadows.front().clear.alpha);
    return shadows + Passes{lighting};
}

FramePlan planPlanarShadows(const RenderContext& context)
{
    if (!context[setting::shadows])
        return planWithoutShadows(context);

    FramePlan plan;
    for (std::size_t lightIndex = 0; lightIndex < context.scene.lights.size(); ++lightIndex)
        plan.passes += assignToLight(context, lightIndex, buildPlanarPasses(context, lightIndex));
    addPlanarReadouts(plan, context);
    return plan;
}

Pseudocode buildPlanarPseudocode(const FramePlan&)
{
    return {{"draw the scene, fully lit", PassRole::Lighting},
            {"for each receiver plane:"},
            {"    stencil ← 1 where it is visible", PassRole::ReceiverMask},
            {"    M ← projection from light to plane", PassRole::PlanarShadow},
            {"    for each occluder:", PassRole::PlanarShadow},
            {"        draw it through M, darkening", PassRole::PlanarShadow}};
}

} // namespace

Technique makePlanarTechnique()
{
    using namespace setting;
    return {.id = "planar",
            .title = "Planar shadows",
            .buildPlan = planPlanarShadows,
            .settings = {&planarProjection, &planarOffset, &planarOnce, &planarTrim, &planarClip},
            .capabilities = {.shadowsOnlyPlanes = true},
            .probe = probePlanarShadow,
            .diagnose = diagnosePlanarShadow,
            .extendCrossSection = addProjectedPoint,
            .buildPseudocode = buildPlanarPseudocode};
}

} // namespace shadowlab
