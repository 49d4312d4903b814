#include "renderer/techniques/shadow_volume/StencilOverflow.h"

#include "renderer/techniques/common/Lighting.h"

namespace shadowlab {

Passes buildStencilOverflowPasses(const RenderContext& context, const Pass& counting)
{
    const TextureDesc floatCount = context.makeImage("float count", Format::R32F);
    const bool countsHiddenFaces = counting.state.stencil->ops.onDepthFail != StencilOp::Keep;

    Pass recount = counting;
    recount.id = "wide-count";
    recount.title = "Count again, in floats";
    recount.explanation = "So many volumes overlap that the stencil's 8 bits may wrap to zero. A float does not.";
    recount.role = PassRole::Other;
    recount.target = {{floatCount}, context.target.depth};
    recount.clear = {.color = glm::vec4(0)};
    recount.state = {.depthTest = countsHiddenFaces ? Compare::GreaterOrEqual : Compare::Less,
                     .depthWrite = false,
                     .depthClamp = counting.state.depthClamp,
                     .blend = Blend::Add,
                     .offset = counting.state.offset};
    recount.program.fragment = "float_count.frag";

    Pass correct = buildCameraPass(
        context,
        {.id = "mend",
         .title = "Correct the counts that wrapped",
         .explanation = "A stencil of 0 becomes 1 where the float is not 0."},
        makeStencilOnlyState({Compare::Equal, 0, {.onDepthPass = StencilOp::Increment}}, Compare::Always));
    correct.program = {"fullscreen.vert", "float_count_test.frag"};
    correct.inputs = {{"floatCount", floatCount}};
    correct.draws = {DrawCall::fullscreenTriangle()};
    return {recount, correct};
}

} // namespace shadowlab
