#include "renderer/techniques/projector/Projector.h"

#include "renderer/scene/ProceduralTextures.h"
#include "renderer/techniques/common/Lighting.h"
#include "renderer/techniques/projector/ProjectorSettings.h"

#include <QImage>

namespace shadowlab {
namespace {

void bindSlide(Pass& pass, const Scene& scene)
{
    const SharedImage slide = scene.slide.image ? scene.slide.image : builtInPattern("slide");
    const glm::vec2 size(slide->width(), slide->height());
    pass.inputs.push_back({"slide", slide, {Filter::Mipmaps}});
    pass.uniforms.push_back({"slideSize", size / std::max(size.x, size.y)});
}

Pass buildPackingPass(const Scene& scene, const ShadowMap& map)
{
    Pass pass{.id = "pack",
              .title = "Pack the slide and the depth map",
              .explanation = "The slide goes into RGB and the depth into A. Both now have the map's resolution, and "
                             "the texture is rebuilt whenever the map changes.",
              .role = PassRole::ShadowMapFilter,
              .target = {{*map.packedCopy}},
              .clear = {.color = glm::vec4(0)},
              .state = {.depthTest = std::nullopt, .depthWrite = false},
              .program = {"fullscreen.vert", "projector_pack.frag"},
              .draws = {DrawCall::fullscreenTriangle()}};
    map.bindEncoding(pass);
    map.bindTexture(pass);
    bindSlide(pass, scene);
    return pass;
}

} // namespace

Projector::Projector(const RenderContext& renderContext, Method shadowMethod)
    : context(renderContext), method(shadowMethod), map(context, 0, FrustumUse::Projector)
{
    if (method == Method::Packed)
        map.packedCopy = TextureDesc{"light 1/slide and depth", map.image.size, Format::Rgba16};
}

Projector::Projector(const RenderContext& renderContext)
    : Projector(renderContext, !renderContext[setting::shadows]          ? Method::Unshadowed
                               : renderContext[setting::projectorPacked] ? Method::Packed
                                                                         : Method::StencilTagged)
{
}

Passes Projector::buildSurfacePasses() const
{
    Passes passes = method == Method::Unshadowed ? Passes() : map.buildDepthPasses(context);
    if (method == Method::Packed)
        passes.push_back(buildPackingPass(context.scene, map));
    passes.push_back(buildAmbientPass(context));

    Passes slidePasses = projectSlide(buildLightingPass(
        context,
        {PassRole::SlideProjection, "slide", "Apply the slide", "The slide is added to whatever faces the projector."},
        0, LightPassMode::Additive, "projector_slide.frag"));
    if (method != Method::Unshadowed)
        slidePasses.front().role = PassRole::ShadowMapLookup;
    return passes + slidePasses;
}

Passes Projector::projectSlide(Pass pass) const
{
    map.bindProjection(pass);
    if (method == Method::Packed) {
        pass.explanation = "One lookup gives the slide's colour and the stored depth, so the shader can compare.";
        pass.program.fragment = "projector_packed.frag";
        pass.inputs = {{"slideAndDepth", *map.packedCopy}};
        return {pass};
    }

    map.bindTexture(pass);
    Pass tag = pass;
    bindSlide(pass, context.scene);
    if (method == Method::Unshadowed)
        return {pass};

    tag.id += "-tag";
    tag.title = pass.group.isEmpty() ? "Tag the lit pixels" : pass.title + ": tag the lit pixels";
    tag.explanation = "Colour writes are off. Fragments in shadow are discarded, and the rest set the stencil to 1.";
    tag.program.fragment = "projector_tag.frag";
    tag.state = makeStencilOnlyState({Compare::Always, 1, {.onDepthPass = StencilOp::Replace}},
                                     pass.state.depthTest.value_or(Compare::Always));

    pass.clear = {};
    pass.explanation = "The slide is added where the stencil is 1, which sets it back to 0, so no clear is needed.";
    pass.state.stencil = {Compare::Equal, 1, {.onDepthPass = StencilOp::Zero}};
    return {tag, pass};
}

} // namespace shadowlab
