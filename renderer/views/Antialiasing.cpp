#include "renderer/views/Antialiasing.h"

#include <glm/gtx/transform.hpp>

namespace shadowlab {
namespace {

constexpr ShaderFeature keepsShadowNoiseFeature{"KEEP_SHADOW_NOISE"};

/// In pixels. With the centre they are five rooks: no two share a row or a column, so a nearly vertical or nearly
/// horizontal edge gets five levels.
constexpr std::array<glm::vec2, 4> sampleOffsets{{{0.4f, 0.2f}, {-0.2f, 0.4f}, {-0.4f, -0.2f}, {0.2f, -0.4f}}};

bool belongsTo(const TextureDesc& image, const RenderContext& context)
{
    return image.name.startsWith(context.name + '/');
}

/// A shadow map does not belong to the context, and serves every sample.
TextureDesc toSampleBuffer(TextureDesc image, const RenderContext& context)
{
    if (belongsTo(image, context))
        image.name.prepend("sample of ");
    return image;
}

Pass shiftToSample(Pass pass, const RenderContext& context, glm::vec2 offset)
{
    const glm::vec2 shift = -2.f * offset / glm::vec2(pass.target.viewport().size);
    pass.viewpoint.clipFromView = glm::translate(glm::vec3(shift, 0)) * pass.viewpoint.clipFromView;
    pass.uniforms.push_back({"sampleOffset", offset});

    for (TextureDesc& image : pass.target.colors)
        image = toSampleBuffer(image, context);
    if (pass.target.depth)
        pass.target.depth = toSampleBuffer(*pass.target.depth, context);
    for (TextureBinding& input : pass.inputs)
        if (auto* image = std::get_if<TextureDesc>(&input.source))
            *image = toSampleBuffer(*image, context);
    // A still image has time for what a software driver does slowly.
    for (DrawCall& draw : pass.draws)
        for (TextureBinding& input : draw.inputs)
            input.sampling.isAnisotropic = input.sampling.filter == Filter::Mipmaps;
    return pass;
}

Pass buildFullscreenPass(const TextureDesc& output, const QString& fragmentShader, Blend blend)
{
    return {.target = {{output}},
            .state = {.depthTest = std::nullopt, .depthWrite = false, .blend = blend},
            .program = {"fullscreen.vert", fragmentShader},
            .draws = {DrawCall::fullscreenTriangle()}};
}

} // namespace

TextureDesc getAntialiasedImage(const RenderContext& context)
{
    return context.makeImage("antialiased image", Format::Rgba8);
}

Passes buildAntialiasingPasses(const RenderContext& context, const Passes& passes)
{
    const Uniform sampleWeight{"sampleWeight", 1.f / (sampleOffsets.size() + 1)};
    const TextureDesc sum = context.makeImage("sum of samples", Format::Rgba16);
    Pass accumulate = buildFullscreenPass(sum, "accumulate_sample.frag", Blend::Add);
    accumulate.uniforms = {sampleWeight};
    accumulate.inputs = {{"sampleImage", toSampleBuffer(context.colorImage(), context)}};

    Passes result{{.target = {{sum}}, .clear = {.color = glm::vec4(0)}}};
    for (const glm::vec2 offset : sampleOffsets) {
        for (const Pass& pass : passes)
            if (belongsTo(pass.target.images().front(), context))
                result.push_back(shiftToSample(pass, context, offset));
        result.push_back(accumulate);
    }

    Pass resolve = buildFullscreenPass(getAntialiasedImage(context), "resolve_samples.frag", Blend::Off);
    resolve.clear.color = glm::vec4(0);
    resolve.uniforms = {sampleWeight};
    resolve.inputs = {{"centreImage", context.colorImage()}, {"sampleSum", sum}};
    if (std::ranges::contains(context.target.colors, context.mask())) {
        resolve.program.setFeature(keepsShadowNoiseFeature);
        resolve.inputs.push_back({"shadowMask", context.mask()});
    }
    result.push_back(resolve);
    return result;
}

} // namespace shadowlab
