// Bugs in shadow volumes.

#include "renderer/techniques/shadow_volume/VolumeMistakes.h"

#include "renderer/techniques/shadow_volume/ShadowVolumes.h"
#include "renderer/techniques/shadow_volume/VolumeSettings.h"

namespace shadowlab {
namespace {

void replaceStencilOp(FaultInjector& frame, StencilOp correct, StencilOp wrong)
{
    for (Pass* pass : frame.findPasses(PassRole::StencilCount))
        for (StencilOp* op : {&pass->state.stencil->ops.onDepthFail, &pass->state.stencil->ops.onDepthPass})
            *op = *op == correct ? wrong : *op;
}

/// A student's volumes do not stop at the floor, and their bugs show that.
void extrudeToInfinity(FaultInjector& frame)
{
    for (Pass* pass : frame.findPasses(PassRole::StencilCount))
        for (DrawCall& draw : pass->draws)
            draw.program.setFeature(feature::extrudeToFloor, false);
}

std::vector<Pass*> findZFailPasses(FaultInjector& frame)
{
    std::vector<Pass*> passes = frame.findPasses(PassRole::StencilCount);
    std::erase_if(passes, [](const Pass* pass) { return pass->state.stencil->ops.onDepthFail == StencilOp::Keep; });
    return passes;
}

void omitStencilClear(FaultInjector& frame)
{
    // Each light clears the stencil buffer for its own count, so a frame leaves only the last one's.
    SceneState earlierState = withEarlierLights(frame.state);
    earlierState.scene.lights = {earlierState.scene.lights.back()};
    Passes earlier = frame.buildPlan(earlierState).passes;
    std::erase_if(earlier, [](const Pass& pass) { return pass.role != PassRole::StencilCount && !pass.clear.depth; });

    for (Pass& pass : frame.plan.passes)
        pass.clear.stencil &= !pass.clear.depth;
    frame.prependEarlierFrame(std::move(earlier));
}

void saturateCounts(FaultInjector& frame)
{
    replaceStencilOp(frame, StencilOp::IncrementWrap, StencilOp::Increment);
    replaceStencilOp(frame, StencilOp::DecrementWrap, StencilOp::Decrement);
    extrudeToInfinity(frame);
    const std::vector<Pass*> passes = frame.findPasses(PassRole::StencilCount);
    for (std::size_t i = 0; i + 1 < passes.size(); i += 2) {
        std::swap(*passes[i], *passes[i + 1]);
        std::swap(passes[i]->clear, passes[i + 1]->clear);
    }
}

void enableDepthWrites(FaultInjector& frame)
{
    for (Pass* pass : frame.findPasses(PassRole::StencilCount))
        pass->state.depthWrite = true;
}

void enableColorWrites(FaultInjector& frame)
{
    // What a shader with no output writes is undefined, so it gets the flat colour that a student's would have.
    const glm::vec4 color(0.7f, 0.1f, 0.5f, 0);
    for (Pass* pass : frame.findPasses(PassRole::StencilCount)) {
        pass->program.fragment = "flat_color.frag";
        pass->uniforms += {{"frontColor", color}, {"backColor", color}};
        pass->state.colorWrite = true;
        pass->target = frame.context.overlayTarget();
    }
}

void omitCaps(FaultInjector& frame)
{
    for (Pass* pass : findZFailPasses(frame))
        std::erase_if(pass->draws, [](const DrawCall& draw) { return draw.role != GeometryRole::VolumeSides; });
}

void disableDepthClamp(FaultInjector& frame)
{
    for (Pass* pass : findZFailPasses(frame))
        pass->state.depthClamp = false;
    if (!findZFailPasses(frame).empty())
        extrudeToInfinity(frame);
}

void useLessInLightingPass(FaultInjector& frame)
{
    for (Pass* pass : frame.findPasses(PassRole::Lighting))
        if (pass->state.stencil)
            pass->state.depthTest = Compare::Less;
}

void reverseStencilTest(FaultInjector& frame)
{
    for (Pass* pass : frame.findPasses(PassRole::Lighting) + frame.findPasses(PassRole::Modulation))
        if (auto& test = pass->state.stencil)
            test->compare = test->compare == Compare::Equal ? Compare::NotEqual : Compare::Equal;
}

void omitStencilBits(FaultInjector& frame)
{
    for (Pass& pass : frame.plan.passes)
        if (pass.target.depth == frame.context.depthAndStencil())
            pass.target.depth = frame.context.makeImage("depth", Format::Depth24);
}

std::vector<Mistake> listCountingMistakes()
{
    return {
        {.id = "stencil-not-cleared",
         .title = "The stencil is not cleared",
         .scene = "cube",
         .symptom = "Right at first. Once anything moves, its old shadows stay behind.",
         .cause = "The count must start from 0 in every frame. Here it starts from what the frame before left.",
         .wrongLine = "glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);",
         .correctedLine = "glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);",
         .inject = omitStencilClear},
        {.id = "saturating-counts",
         .title = "Counts saturate, decrement first",
         .scene = "cube",
         .assumes = {{&setting::volumeMethod, "zfail"}},
         .symptom = "A dark beam runs on from the shadow, or with z-pass from the caster. The stencil holds 1 in it.",
         .cause = "GL_DECR stops at 0. Drawn first, the faces that should take one away do nothing, and the others "
                  "then add one. The wrapping operations give the same sum in any order.",
         .wrongLine = "glStencilOp(GL_KEEP, GL_DECR, GL_KEEP); // before the faces with GL_INCR",
         .correctedLine = "glStencilOp(GL_KEEP, GL_DECR_WRAP, GL_KEEP); // and GL_INCR_WRAP",
         .inject = saturateCounts},
        {.id = "both-faces-increment",
         .title = "Both faces add one",
         .scene = "cube",
         .assumes = {{&setting::volumeMethod, "zpass"}},
         .symptom = "All that is seen through a volume is dark. The stencil holds 2 there, and 1 in the true shadow.",
         .cause = "The second draw is a copy of the first with only the culling changed, so leaving a volume counts "
                  "as entering another.",
         .wrongLine = "glCullFace(GL_FRONT);\nglStencilOp(GL_KEEP, GL_KEEP, GL_INCR_WRAP);",
         .correctedLine = "glCullFace(GL_FRONT);\nglStencilOp(GL_KEEP, GL_KEEP, GL_DECR_WRAP);",
         .inject =
             [](FaultInjector& frame) { replaceStencilOp(frame, StencilOp::DecrementWrap, StencilOp::IncrementWrap); }},
        {.id = "missing-caps",
         .title = "Z-fail without caps",
         .scene = "bridge",
         .assumes = {{&setting::volumeMethod, "zfail"}},
         .symptom = "Casters are dark on their lit sides, and shadows have holes or are mere outlines.",
         .cause = "Z-fail counts the faces behind the surface, and those include both ends of the volume. A ray that "
                  "leaves through an open end is not counted.",
         .wrongLine = "draw(sides);",
         .correctedLine = "draw(sides); draw(lightCap); draw(darkCap);",
         .inject = omitCaps},
        {.id = "far-plane-clips",
         .title = "The far plane clips the volume",
         .scene = "room",
         .assumes = {{&setting::volumeMethod, "zfail"}},
         .symptom = "A second shadow slides about as the camera turns, and cuts holes where it meets the first.",
         .cause = "The volume reaches past the far plane, which cuts off its far cap. Z-fail needs that cap: clamp "
                  "depth, or put the far plane at infinity.",
         .wrongLine = "glDisable(GL_DEPTH_CLAMP); // the default",
         .correctedLine = "glEnable(GL_DEPTH_CLAMP);",
         .inject = disableDepthClamp},
    };
}

std::vector<Mistake> listStateMistakes()
{
    return {
        {.id = "depth-writes-on",
         .title = "Depth writes are left on",
         .scene = "bridge",
         .assumes = {{&setting::volumeMethod, "zpass"}, {&setting::volumeModulative, true}},
         .symptom = "Each volume is a dark solid that hides the light behind it. The stencil never goes back to 0.",
         .cause = "The front faces write their depth, so the back faces fail the depth test and take nothing away.",
         .wrongLine = "glDepthMask(GL_TRUE); // left from the first pass",
         .correctedLine = "glDepthMask(GL_FALSE);",
         .inject = enableDepthWrites},
        {.id = "color-writes-on",
         .title = "Colour writes are left on",
         .scene = "cube",
         .symptom = "The volumes themselves are seen, in whatever colour their shader writes.",
         .cause = "Volumes are drawn only for their effect on the stencil, so their colour must be masked.",
         .wrongLine = "glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE); // left from the first pass",
         .correctedLine = "glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);",
         .inject = enableColorWrites},
        {.id = "less-in-lighting",
         .title = "GL_LESS in the lighting pass",
         .scene = "cube",
         .symptom = "Nothing is lit at all, although the stencil is right.",
         .cause = "The lighting pass draws the same surfaces at the same depths as the ambient pass. Equal is not "
                  "less, so every fragment fails.",
         .wrongLine = "glDepthFunc(GL_LESS); // the default",
         .correctedLine = "glDepthFunc(GL_LEQUAL);",
         .inject = useLessInLightingPass},
        {.id = "stencil-test-reversed",
         .title = "The stencil test is reversed",
         .scene = "cube",
         .symptom = "A negative: only the shadow is lit, although the stencil is right.",
         .cause = "A count of 0 means light. The test for darkening shadows is used in a pass that adds light.",
         .wrongLine = "glStencilFunc(GL_NOTEQUAL, 0, 0xFF);",
         .correctedLine = "glStencilFunc(GL_EQUAL, 0, 0xFF);",
         .inject = reverseStencilTest},
        {.id = "no-stencil-bits",
         .title = "No stencil bits",
         .scene = "cube",
         .symptom = "No shadows, no OpenGL error, and no change to the stencil calls makes any difference.",
         .cause = "Without a stencil buffer nothing is counted, and the stencil test always passes. A window must "
                  "ask for its stencil bits too.",
         .wrongLine = "glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, width, height);",
         .correctedLine = "glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, width, height);\n"
                          "// and attach it at GL_DEPTH_STENCIL_ATTACHMENT",
         .inject = omitStencilBits},
    };
}

} // namespace

std::vector<Mistake> listVolumeMistakes()
{
    return listCountingMistakes() + listStateMistakes();
}

} // namespace shadowlab
