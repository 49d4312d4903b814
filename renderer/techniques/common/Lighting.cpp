#include "renderer/techniques/common/Lighting.h"

namespace shadowlab {
namespace {

Pass buildSurfacePass(const RenderContext& context, const PassDescription& description, LightPassMode mode,
                      const QString& fragmentShader)
{
    const PipelineState additive{.depthTest = Compare::LessOrEqual, .depthWrite = false, .blend = Blend::AddOnce};
    Pass pass = buildCameraPass(context, description, mode == LightPassMode::Base ? PipelineState() : additive);
    pass.program = {"surface.vert", fragmentShader};
    pass.draws = context.surfaces;
    if (mode == LightPassMode::Base) {
        pass.clear = {.color = glm::vec4(context.scene.background, 0), .depth = true, .stencil = true};
        pass.program.setFeature(feature::ambient);
        pass.uniforms.push_back({"ambient", context.scene.ambient});
    }
    return pass;
}

} // namespace

Pass buildCameraPass(const RenderContext& context, const PassDescription& description, const PipelineState& state)
{
    return {.id = description.id,
            .title = description.title,
            .explanation = description.explanation,
            .role = description.role,
            .target = context.target,
            .state = state,
            .viewpoint = context.camera};
}

void bindLight(Pass& pass, const RenderContext& context, std::size_t lightIndex)
{
    const Light& light = context.scene.lights[lightIndex];
    pass.uniforms += {{"lightPosition", light.homogeneous()},
                      {"lightColor", light.strength()},
                      {"isFirstLight", float(lightIndex == 0)}};
    if (light.type == Light::Type::Spot) {
        pass.program.setFeature(light.square ? feature::squareSpot : feature::roundSpot);
        pass.uniforms.push_back({"spotFromWorld", light.coneFromWorld()});
    }
}

Pass buildLightingPass(const RenderContext& context, const PassDescription& description, std::size_t lightIndex,
                       LightPassMode mode, const QString& fragmentShader)
{
    Pass pass = buildSurfacePass(context, description, mode, fragmentShader);
    pass.clear.alpha = mode == LightPassMode::Additive && lightIndex > 0;
    bindLight(pass, context, lightIndex);
    return pass;
}

Pass buildAmbientPass(const RenderContext& context)
{
    return buildSurfacePass(context,
                            {PassRole::Ambient, "ambient", "Draw with ambient light only",
                             "Every pixel starts as if it were in shadow. This also fills the depth buffer."},
                            LightPassMode::Base, "ambient.frag");
}

Pass buildUnshadowedPass(const RenderContext& context, std::size_t lightIndex)
{
    return buildLightingPass(context,
                             {PassRole::Lighting, "lit", "Draw everything lit",
                              "Each surface that faces the light is lit, whatever is in between."},
                             lightIndex, getLightPassMode(lightIndex), "lit.frag");
}

Passes buildUnshadowedPasses(const RenderContext& context)
{
    Passes passes;
    for (std::size_t lightIndex = 0; lightIndex < context.scene.lights.size(); ++lightIndex)
        passes += assignToLight(context, lightIndex, {buildUnshadowedPass(context, lightIndex)});
    return passes;
}

FramePlan planWithoutShadows(const RenderContext& context)
{
    return {.passes = buildUnshadowedPasses(context), .notes = {"Shadows are off."}};
}

PipelineState makeStencilOnlyState(const StencilTest& test, Compare depthTest, Face cull)
{
    return {.colorWrite = false, .depthTest = depthTest, .depthWrite = false, .cull = cull, .stencil = test};
}

Passes assignToLight(const RenderContext& context, std::size_t lightIndex, Passes passes)
{
    if (context.scene.lights.size() == 1)
        return passes;
    for (Pass& pass : passes) {
        pass.lightIndex = lightIndex;
        if (lightIndex > 0)
            pass.id += QString("-light-%1").arg(lightIndex + 1);
        QString& label = pass.group.isEmpty() ? pass.title : pass.group;
        label = QString("Light %1: %2").arg(lightIndex + 1).arg(label.left(1).toLower() + label.mid(1));
    }
    return passes;
}

} // namespace shadowlab
