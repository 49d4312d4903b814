#include "renderer/techniques/common/SharedPasses.h"

#include "renderer/frame/SceneDraws.h"
#include "renderer/techniques/common/DebugDraw.h"
#include "renderer/techniques/common/Translucency.h"

namespace shadowlab {
namespace {

/// The sky takes over the clear from the first pass that draws into the image.
void insertSkyPass(Passes& passes, const RenderContext& context)
{
    Pass sky = buildCameraPass(context,
                               {.id = "backdrop",
                                .title = "Draw the sky",
                                .explanation = "The sky is behind everything. It is not lit and takes no shadows."},
                               {.depthTest = Compare::LessOrEqual, .depthClamp = true});
    sky.program = {"surface.vert", "sky.frag"};
    sky.draws = buildSkyDraws(context.scene);

    Pass clouds = sky;
    clouds.id += "-translucent";
    clouds.title = "Blend the sky's translucent layers";
    clouds.state.depthWrite = false;
    clouds.state.blend = Blend::Premultiplied;
    clouds.draws = buildTranslucentDraws(context.scene, isSky);
    if (sky.draws.empty() && clouds.draws.empty())
        return;
    const auto first = std::ranges::find(passes, context.target, &Pass::target);
    sky.clear = std::exchange(first->clear, {.depth = true});
    passes.insert_range(first, clouds.draws.empty() ? Passes{sky} : Passes{sky, clouds});
}

Pass buildOpenEdgePass(const RenderContext& context)
{
    std::vector<DrawCall> lines;
    for (const Object& object : context.scene.objects | std::views::filter(isCaster)) {
        const Mesh& mesh = object.shadowModel.mesh ? *object.shadowModel.mesh : object.mesh();
        const glm::mat4 worldFromModel = object.worldFromModel(mesh, context.scene.time);
        for (const auto& [endpoints, color] : {std::pair(mesh.topology.openEdges(), palette::openEdge),
                                               {mesh.topology.nonManifoldEdges(), palette::nonManifoldEdge}})
            lines += drawThickLines(drawMeshEdges(mesh, worldFromModel, std::make_shared<Lazy<Indices>>(endpoints),
                                                  Index(endpoints.size())),
                                    color);
    }
    return buildOverlayPass(context,
                            {.id = "open-edges",
                             .title = "Mark the open edges",
                             .explanation = "Red edges have one triangle, and violet ones have more than two."},
                            lines);
}

} // namespace

FramePlan planWithoutMistake(const Technique& technique, const RenderContext& context)
{
    FramePlan plan = context.scene.lights.empty()
                         ? FramePlan{.passes = {buildAmbientPass(context)},
                                     .notes = {"The scene has no light, so it has no shadows."}}
                         : technique.buildPlan(context);
    insertSkyPass(plan.passes, context);
    plan.passes += buildTranslucentPasses(context, plan.passes);
    if (context[setting::openEdges])
        plan.passes.push_back(buildOpenEdgePass(context));
    for (Pass& pass : plan.passes) {
        pass.shaderOverrides = context.state.shaders;
        if (context.state.passOverride)
            (*context.state.passOverride)(pass);
    }
    return plan;
}

} // namespace shadowlab
