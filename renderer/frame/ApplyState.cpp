#include "renderer/frame/ApplyState.h"

#include "renderer/frame/GlNames.h"

namespace shadowlab {
namespace {

bool enable(GLenum feature, bool on)
{
    (on ? glEnable : glDisable)(feature);
    return on;
}

void applyStencilOps(GLenum face, const StencilOps& ops)
{
    glStencilOpSeparate(face, GL_KEEP, glName(ops.onDepthFail).value, glName(ops.onDepthPass).value);
}

} // namespace

void applyCulling(Face culled)
{
    if (enable(GL_CULL_FACE, culled != Face::None))
        glCullFace(glName(culled).value);
}

void applyState(const PipelineState& state)
{
    glColorMask(state.colorWrite, state.colorWrite, state.colorWrite, state.colorWrite);
    if (enable(GL_DEPTH_TEST, state.depthTest.has_value()))
        glDepthFunc(glName(*state.depthTest).value);
    glDepthMask(state.depthWrite);
    enable(GL_DEPTH_CLAMP, state.depthClamp);
    applyCulling(state.cull);
    if (enable(GL_STENCIL_TEST, state.stencil.has_value())) {
        glStencilFunc(glName(state.stencil->compare).value, state.stencil->reference, 0xFF);
        applyStencilOps(GL_FRONT, state.stencil->ops);
        applyStencilOps(GL_BACK, state.stencil->backOps.value_or(state.stencil->ops));
    }
    if (enable(GL_BLEND, state.blend != Blend::Off))
        glBlendFunc(glName(state.blend)[0].value, glName(state.blend)[1].value);
    if (enable(GL_POLYGON_OFFSET_FILL, state.offset != PolygonOffset()))
        glPolygonOffset(state.offset.slope, state.offset.units);
    for (int plane = 0; plane < 2; ++plane)
        enable(GL_CLIP_DISTANCE0 + plane, plane < state.clipPlanes);
    glPolygonMode(GL_FRONT_AND_BACK, state.wireframe ? GL_LINE : GL_FILL);
}

void applyViewportAndClear(const RenderTarget& target, const Clear& clear)
{
    const auto [origin, size] = target.viewport();
    glViewport(origin.x, origin.y, size.x, size.y);
    if (const std::optional<PixelRect> scissor = target.scissor ? target.scissor : target.part;
        enable(GL_SCISSOR_TEST, scissor.has_value()))
        glScissor(scissor->origin.x, scissor->origin.y, scissor->size.x, scissor->size.y);

    // A clear obeys the write masks.
    glColorMask(!clear.alpha, !clear.alpha, !clear.alpha, GL_TRUE);
    glDepthMask(GL_TRUE);
    glStencilMask(0xFF);
    glClearStencil(clear.stencilValue);
    const glm::vec4 color = clear.color.value_or(glm::vec4(0)), zero(0);
    glClearColor(color.r, color.g, color.b, color.a);
    glClear((clear.color || clear.alpha ? GL_COLOR_BUFFER_BIT : 0) | (clear.depth ? GL_DEPTH_BUFFER_BIT : 0) |
            (clear.stencil ? GL_STENCIL_BUFFER_BIT : 0));
    for (std::size_t i = 1; clear.color && i < target.colors.size(); ++i)
        glClearBufferfv(GL_COLOR, GLint(i), &zero.x);
}

void drawElements(Primitive primitive, std::size_t first, std::size_t count)
{
    glDrawElements(primitive == Primitive::Lines ? GL_LINES : GL_TRIANGLES, GLsizei(count), GL_UNSIGNED_INT,
                   reinterpret_cast<const void*>(first * sizeof(Index)));
}

} // namespace shadowlab
