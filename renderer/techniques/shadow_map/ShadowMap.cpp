#include "renderer/techniques/shadow_map/ShadowMap.h"

#include "renderer/frame/SceneDraws.h"
#include "renderer/techniques/shadow_map/Cascades.h"

#include <glm/gtx/component_wise.hpp>

namespace shadowlab {
namespace {

constexpr ShaderFeature normalOffsetFeature{"NORMAL_OFFSET"};

/// A variance shadow map must hold its receivers: an empty texel would pull the mean behind them, and shrink the
/// shadow. This returns the non-casting planes with no surface behind them, which add no shadow of their own.
std::vector<DrawCall> buildReceiverPlaneDraws(const Scene& scene, const LightFrustum& frustum)
{
    const glm::vec4 light = frustum.viewpoint().eye();
    std::vector<DrawCall> draws;
    for (const Object& plane : scene.objects) {
        if (!plane.isPlane() || !isSurface(plane) || isCaster(plane))
            continue;
        const glm::vec4 equation = glm::vec4(0, 1, 0, 0) * glm::inverse(plane.worldFromModel(plane.mesh(), scene.time));
        const auto isBehind = [&](const Object& other) {
            return &other != &plane && isSurface(other) &&
                   glm::dot(equation, glm::vec4(other.bounds(scene.time).centre(), 1)) * glm::dot(equation, light) < 0;
        };
        if (std::ranges::none_of(scene.objects, isBehind))
            draws += buildShapeDraws(plane, scene.time);
    }
    return draws;
}

/// 16 bits are faster to write and to read than 24, and suffice while `minBias` is at least 8 quantization steps.
Format selectDepthFormat(MapBits bits, float minBias)
{
    constexpr float minBiasFor16Bits = 8.f / 65535;
    const Format automatic = minBias >= minBiasFor16Bits ? Format::Depth16 : Format::Depth24;
    return std::array{
        automatic, Format::R8, Format::Depth16, Format::Depth24, Format::Depth32F, Format::Rgba8}[int(bits)];
}

} // namespace

ShadowMap::ShadowMap(const RenderContext& context, std::size_t lightIndex, FrustumUse frustumUse)
    : use(frustumUse), frustum(fitLightFrustum(context, context.scene.lights[lightIndex], use)),
      filter(use == FrustumUse::Shadows ? context[setting::mapFilter] : MapFilter::Nearest),
      isLinear(context[setting::mapLinear] && frustum.perspective), matrixSource(context[setting::mapMatrixSource])
{
    const Light& light = context.scene.lights[lightIndex];
    texelBias = use == FrustumUse::Shadows
                    ? selectBias(context, light)
                    : ShadowMapBias{float(context[setting::mapBias]), float(context[setting::mapSlopeBias])};
    if (use == FrustumUse::Shadows)
        splitIntoCascades(frustum, context, light);

    // Three images of moments take up to 48 bytes for each texel.
    const int maxMomentSize = frustum.faces() > 1 ? 1024 : 2048;
    const int size =
        usesMoments(filter) ? std::min(context[setting::mapSize], maxMomentSize) : context[setting::mapSize];

    // The setting is in texel widths. The factor is the projection's change of depth for one unit of distance.
    const float texelWidth = glm::compMax(frustum.high - frustum.low) / float(size);
    const float n = frustum.nearPlane, f = frustum.farPlane;
    bias = texelBias.constant * texelWidth * (frustum.perspective ? n * f : 1) / (f - n);

    // The bias is least at the far plane. Projectors, moments and cube maps need precision for more than the bias.
    const bool isPlainMap = use == FrustumUse::Shadows && !usesMoments(filter) && !frustum.isCube();
    const float minBias = isPlainMap ? bias / (frustum.perspective ? f : 1) : 0;
    // The name omits the context's prefix, so that all views share one map.
    image = {QString("light %1/depth map").arg(lightIndex + 1), glm::ivec2(size),
             selectDepthFormat(context[setting::mapBits], minBias), frustum.isCube(),
             std::max(int(frustum.cascades.size()), 1)};
}

Passes ShadowMap::buildDepthPasses(const RenderContext& context) const
{
    Pass pass{.id = "depth-map",
              .title = image.cube ? "Draw depth" : "Draw depth from the light",
              .explanation = "The casters are drawn as the light sees them. Each texel keeps the nearest depth.",
              .role = PassRole::ShadowMapDepth,
              .target = {.depth = image},
              .clear = {.depth = true},
              // Depth clamping flattens a caster that is nearer than the near plane onto it, so it still casts.
              // The polygon offset is the slope-scaled bias.
              .state = {.colorWrite = isColor(), .depthClamp = true, .offset = {texelBias.slopeScaled}},
              .program = {"position.vert", "map_write.frag"},
              .draws = buildSceneDraws(context.scene, isCaster, buildShapeDraws)};
    bindEncoding(pass);
    if (isColor()) {
        pass.target = {
            {image}, TextureDesc{image.name + "/depth buffer", image.size, Format::Depth24, image.cube, image.layers}};
        pass.clear.color = glm::vec4(1);
    }
    if (usesMoments(filter))
        pass.draws += buildReceiverPlaneDraws(context.scene, frustum);
    return repeatForEachFace(pass);
}

Passes ShadowMap::repeatForEachFace(const Pass& pass) const
{
    Passes passes(image.faces(), pass);
    for (int face = 0; face < image.faces(); ++face) {
        Pass& facePass = passes[face];
        facePass.target.cubeFace = face;
        facePass.viewpoint = frustum.viewpoint(face);
        if (image.cube) {
            const QChar axis = QString("xyz")[face / 2];
            facePass.id += QString(face % 2 ? "-minus-" : "-plus-") + axis;
            facePass.title += QString(" towards ") + (face % 2 ? "−" : "+") + axis.toUpper();
            facePass.group = pass.title + ", for each cube face";
        } else if (image.layers > 1) {
            facePass.id += QString("-cascade-%1").arg(face + 1);
            facePass.title += QString(", cascade %1").arg(face + 1);
            facePass.group = pass.title + ", for each cascade";
        }
    }
    return passes;
}

void ShadowMap::bindEncoding(Pass& pass) const
{
    pass.program.setFeature(feature::cubeMap, image.cube);
    pass.program.setFeature(feature::cascades, image.layers > 1);
    pass.program.setFeature(feature::directionalLight, !frustum.perspective);
    pass.program.setFeature(feature::linearDepth, isLinear);
    pass.program.setFeature(feature::colorMap, isColor());
    pass.program.setFeature(feature::packedDepth, image.format == Format::Rgba8);
    pass.uniforms.push_back({"mapPlanes", glm::vec2(frustum.nearPlane, frustum.farPlane)});
}

void ShadowMap::bindProjection(Pass& pass) const
{
    bindEncoding(pass);
    pass.uniforms.push_back({"depthBias", bias});
    if (texelBias.normalOffset > 0) {
        pass.program.setFeature(normalOffsetFeature);
        pass.uniforms += {{"normalOffset", texelBias.normalOffset * getTexelWidth()},
                          {"mapEye", frustum.viewpoint().eye()},
                          {"offsetToTexture", textureFromWorld()}};
    }
    if (image.layers > 1)
        pass.uniforms += getCascadeUniforms(frustum);

    if (image.cube) {
        pass.uniforms.push_back({"cubeCentre", glm::vec3(frustum.viewpoint().eye())});
    } else if (matrixSource == ShadowMatrixSource::ViewToLight) {
        const glm::mat4& viewFromWorld = pass.viewpoint.viewFromWorld;
        pass.program.setFeature(feature::viewToLight);
        pass.uniforms +=
            {{"viewFromWorld", viewFromWorld}, {"textureFromView", textureFromWorld() * glm::inverse(viewFromWorld)}};
    } else {
        // The two factors are for the exercises, in which a student multiplies them out.
        pass.uniforms += {{"textureFromWorld", textureFromWorld()},
                          {"lightView", frustum.viewpoint().viewFromWorld},
                          {"lightProjection", frustum.viewpoint().clipFromView}};
    }
}

void ShadowMap::bindTexture(Pass& pass, bool usesShadowSampler) const
{
    pass.program.setFeature(feature::hardwareCompare, usesShadowSampler);
    // A border of depth 1 says that nothing casts outside the frustum.
    pass.inputs.push_back({"depthMap",
                           image,
                           {usesShadowSampler ? Filter::Linear : Filter::Nearest,
                            image.cube ? Wrap::Edge : Wrap::WhiteBorder, usesShadowSampler}});
}

float ShadowMap::getTexelWidth() const
{
    return glm::compMax(frustum.high - frustum.low) / float(image.size.x);
}

float ShadowMap::toDepth(float distance) const
{
    const double n = frustum.nearPlane, f = frustum.farPlane, linearDepth = (distance - n) / (f - n);
    return float(frustum.perspective && !isLinear ? linearDepth * f / distance : linearDepth);
}

void inheritLookupMistake(Pass& reader, const FramePlan& plan)
{
    const std::vector<const Pass*> lookups = plan.findPasses(PassRole::ShadowMapLookup);
    if (!plan.hasMistake || lookups.empty())
        return;
    reader.shaderOverrides = lookups.front()->shaderOverrides;
    reader.uniforms += lookups.front()->uniforms;
    for (TextureBinding& input : reader.inputs)
        for (const TextureBinding& original : lookups.front()->inputs)
            if (input.source == original.source)
                input.sampling.wrap = original.sampling.wrap;
}

} // namespace shadowlab
