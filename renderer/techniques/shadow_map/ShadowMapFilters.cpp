// The passes that turn a shadow map's texels into visibility. The filters themselves are in filter_*.glsl.

#include "renderer/techniques/shadow_map/ShadowMapFilters.h"

#include "renderer/techniques/common/Lighting.h"

#include <glm/gtx/component_wise.hpp>

namespace shadowlab {
namespace {

TextureDesc makeMomentTexture(const ShadowMap& map, const QString& role)
{
    TextureDesc image = map.image;
    image.name = image.name.section('/', 0, 0) + '/' + role;
    image.format = map.filter == MapFilter::Evsm ? Format::Rgba32F : Format::Rg32F;
    return image;
}

struct FilterInfo {
    const char* fragmentShader;
    const char* explanation;
};

FilterInfo getFilterInfo(MapFilter filter)
{
    const char* const singleTap =
        "Each fragment finds its texel in the map. If its own depth from the light is greater than "
        "the stored one, it gets no diffuse or specular light.";
    const char* const manyTaps =
        "Each fragment is compared with many texels round its own. Its visibility is the mean of those results.";
    const char* const moments =
        "Each fragment reads the blurred moments once. Chebyshev's inequality turns their mean and "
        "variance into the most light that could arrive.";
    switch (filter) {
    case MapFilter::Nearest:
    case MapFilter::Hardware:
        break;
    case MapFilter::Pcf:
        return {"map_pcf.frag", manyTaps};
    case MapFilter::Poisson:
        return {"map_poisson.frag", manyTaps};
    case MapFilter::Pcss:
        return {"map_pcss.frag",
                "Each fragment searches the map for blockers, estimates the penumbra from their distance and "
                "the light's radius, and averages comparisons over that width."};
    case MapFilter::Vsm:
        return {"map_vsm.frag", moments};
    case MapFilter::Evsm:
        return {"map_evsm.frag", moments};
    }
    return {"map.frag", singleTap};
}

Uniforms getTapUniforms(const RenderContext& context, const Light& light, const ShadowMap& map)
{
    const auto size = float(map.image.size.x);
    // The near plane of a cube map or of cascades may be far from the casters, which would make the blocker search too
    // wide, so its radius gets a lower limit.
    const float maxFilterRadius = size / (map.image.faces() > 1 ? 16.f : 4.f);
    return {{"mapSize", size},
            {"usesReceiverPlane", int(context[setting::mapReceiverPlane])},
            {"kernel", context[setting::mapKernel]},
            {"tapCount", context[setting::mapTaps]},
            {"rotatesDisk", int(context[setting::mapRotateTaps])},
            {"lightRadius", light.radius},
            {"texelsPerUnit", size / (map.frustum.high - map.frustum.low)},
            {"maxFilterRadius", maxFilterRadius}};
}

/// Draws every texel of `output`. The pass has its description, fragment shader and input.
Passes buildMomentTexturePasses(const RenderContext& context, const ShadowMap& map, Pass pass,
                                const TextureDesc& output)
{
    pass.role = PassRole::ShadowMapFilter;
    pass.target = {{output}};
    pass.clear.color =
        glm::vec4(-1); // No mean of squares is negative, so the depth view can tell what is not drawn yet.
    pass.state = {.depthTest = std::nullopt, .depthWrite = false};
    pass.program.vertex = "fullscreen.vert";
    pass.draws = {DrawCall::fullscreenTriangle()};
    map.bindEncoding(pass);
    bindMomentEncoding(pass, context, map);

    Passes passes = map.repeatForEachFace(pass);
    for (Pass& facePass : passes)
        bindFace(facePass, facePass.viewpoint.viewFromWorld, facePass.target.cubeFace);
    return passes;
}

Passes blurMoments(const RenderContext& context, const ShadowMap& map, Pass pass, const TextureDesc& input,
                   const TextureDesc& output, glm::vec2 direction)
{
    const int kernel = context[setting::mapKernel];
    pass.program.fragment = "moments_blur.frag";
    // An odd kernel reads the texels' centres, which need no interpolation.
    pass.inputs = {{"momentMap", input, {kernel % 2 == 1 ? Filter::Nearest : Filter::Linear}}};
    pass.uniforms = {{"kernel", kernel}, {"texelStep", direction / glm::vec2(output.size)}};
    return buildMomentTexturePasses(context, map, pass, output);
}

} // namespace

Pass buildLookupPass(const RenderContext& context, std::size_t lightIndex, const ShadowMap& map)
{
    const auto [fragmentShader, explanation] = getFilterInfo(map.filter);
    Pass pass = buildLightingPass(
        context, {PassRole::ShadowMapLookup, "compare", "Draw from the camera, and compare", explanation}, lightIndex,
        getLightPassMode(lightIndex), fragmentShader);
    map.bindProjection(pass);
    if (usesMoments(map.filter)) {
        pass.inputs = {{"momentMap", makeMomentTexture(map, "blurred moments"), {Filter::Linear}}};
        pass.uniforms.push_back({"bleedingReduction", float(context[setting::mapBleedingReduction])});
        bindMomentEncoding(pass, context, map);
    } else {
        // The blocker search of PCSS needs the depths themselves, which a shadow sampler does not return.
        map.bindTexture(pass, !map.isColor() && map.filter != MapFilter::Nearest && map.filter != MapFilter::Pcss);
    }
    if (usesTaps(map.filter))
        pass.uniforms += getTapUniforms(context, context.scene.lights[lightIndex], map);
    pass.program.setFeature(feature::tintCascades,
                            map.image.layers > 1 && lightIndex == 0 && context[setting::mapTint]);
    return pass;
}

float getFilterRadius(const RenderContext& context, const Light& light, const ShadowMap& map)
{
    constexpr float bilinearRadius = 3; // With a margin for rounding, and for simplified casters.
    if (map.filter != MapFilter::Pcss)
        return bilinearRadius + (isWide(map.filter) ? float(context[setting::mapKernel]) : 0);

    const LightFrustum& frustum = map.frustum;
    const float maxPenumbraRadius = light.radius * (frustum.perspective ? 1 / frustum.nearPlane : frustum.sceneFar);
    return 2 * bilinearRadius + maxPenumbraRadius * float(map.image.size.x) / glm::compMin(frustum.high - frustum.low);
}

Passes buildMomentPasses(const RenderContext& context, const ShadowMap& map)
{
    if (!usesMoments(map.filter))
        return {};

    Pass write{.id = "moments",
               .title = "Write the moments",
               .explanation =
                   map.filter == MapFilter::Evsm
                       ? "Each texel's depth is warped by two exponentials, and each is stored with its square."
                       : "Each texel's depth is made linear, and stored with its square.",
               .program = {.fragment = "moments_write.frag"}};
    map.bindTexture(write);
    const Pass horizontal{.id = "blur-across",
                          .title = "Blur the moments horizontally",
                          .explanation =
                              "Each texel takes the mean of its row of the kernel. Depths could not be blurred so, but "
                              "the mean of moments is the moments of the mixture."};
    const Pass vertical{.id = "blur-up",
                        .title = "Blur the moments vertically",
                        .explanation = "The mean of a column of those rows is the mean of the whole square, for twice "
                                       "the kernel's width in reads."};

    const TextureDesc sharp = makeMomentTexture(map, "moments"),
                      halfBlurred = makeMomentTexture(map, "horizontally blurred moments");
    return buildMomentTexturePasses(context, map, write, sharp) +
           blurMoments(context, map, horizontal, sharp, halfBlurred, {1, 0}) +
           blurMoments(context, map, vertical, halfBlurred, makeMomentTexture(map, "blurred moments"), {0, 1});
}

void bindMomentEncoding(Pass& pass, const RenderContext& context, const ShadowMap& map)
{
    if (map.filter != MapFilter::Evsm)
        return;
    // The negative warp only removes the positive warp's residual light bleeding, so a small exponent suffices.
    constexpr float maxNegativeExponent = 5;
    const auto exponent = float(context[setting::mapExponent]);
    pass.program.setFeature(feature::warpedMoments);
    pass.uniforms.push_back({"exponents", glm::vec2(exponent, std::min(exponent, maxNegativeExponent))});
}

void bindFace(Pass& pass, const glm::mat4& viewFromWorld, int face)
{
    pass.uniforms += {{"worldFromFace", glm::transpose(glm::mat3(viewFromWorld))}, {"cascade", face}};
}

} // namespace shadowlab
