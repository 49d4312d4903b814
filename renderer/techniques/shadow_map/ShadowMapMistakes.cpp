// Bugs in shadow mapping.

#include "renderer/techniques/shadow_map/ShadowMapMistakes.h"

#include "renderer/techniques/shadow_map/ShadowMap.h"

#include <glm/gtx/transform.hpp>

namespace shadowlab {
namespace {

constexpr ShaderHook divideHook{"map_space.glsl", "divideByW"}, behindLightHook{"map_space.glsl", "isBehindLight"};
constexpr ShaderHook biasHook{"map_space.glsl", "applyDepthBias"},
    comparisonHook{"filter_nearest.glsl", "computeVisibility"};
constexpr ShaderHook lightingHook{"phong.glsl", "combineLighting"};

void replaceInLookup(FaultInjector& frame, const ShaderHook& hook, const QString& body)
{
    frame.replaceFunctionBody(PassRole::ShadowMapLookup, hook, body);
}

/// Gives each lookup pass another matrix from the world to its map, made from its light's viewpoint.
void rebuildShadowMatrix(FaultInjector& frame, glm::mat4 (*buildMatrix)(const ViewProjection& light))
{
    const std::vector<Pass*> depthPasses = frame.findPasses(PassRole::ShadowMapDepth);
    for (Pass* pass : frame.findPasses(PassRole::ShadowMapLookup)) {
        const glm::mat4 matrix =
            buildMatrix((*std::ranges::find(depthPasses, pass->lightIndex, &Pass::lightIndex))->viewpoint);
        for (Uniform& uniform : pass->uniforms) {
            if (uniform.name == "textureFromWorld")
                uniform.value = matrix;
            else if (uniform.name == "textureFromView")
                uniform.value = matrix * glm::inverse(pass->viewpoint.viewFromWorld);
        }
    }
}

glm::mat4 swapBiasMatrixFactors(const ViewProjection& light)
{
    return glm::scale(glm::vec3(0.5f)) * glm::translate(glm::vec3(0.5f)) * light.clipFromWorld();
}

void changeMapSampler(FaultInjector& frame, void (*change)(SamplerState& sampler))
{
    for (Pass* pass : frame.findPasses(PassRole::ShadowMapLookup))
        for (TextureBinding& input : pass->inputs)
            change(input.sampling);
}

void keepMapViewport(FaultInjector& frame)
{
    for (Pass* pass : frame.findPasses(PassRole::ShadowMapLookup))
        pass->target.part = PixelRect{.size = frame.plan.findData<ShadowMap>()->image.size};

    // glClear ignores the viewport, while a pass with a viewport of its own clears only that.
    const auto lookup = std::ranges::find(frame.plan.passes, PassRole::ShadowMapLookup, &Pass::role);
    const Clear clear = std::exchange(lookup->clear, {});
    frame.plan.passes.insert(lookup, {.id = "clear",
                                      .title = "Clear the image",
                                      .explanation = "The camera's buffers start empty.",
                                      .target = frame.context.target,
                                      .clear = clear,
                                      .program = lookup->program,
                                      .viewpoint = frame.context.camera});
}

void omitDepthClear(FaultInjector& frame)
{
    Passes earlier = frame.buildPlan(withEarlierLights(frame.state)).passes;
    const std::vector<Pass*> depthPasses = frame.findPasses(PassRole::ShadowMapDepth);
    // The light's move may have changed the kind of map, and then it is another texture.
    std::erase_if(earlier,
                  [&](const Pass& pass) { return !std::ranges::contains(depthPasses, pass.target, &Pass::target); });
    for (Pass* pass : depthPasses)
        if (std::ranges::contains(earlier, pass->target, &Pass::target))
            pass->clear = {};
    frame.prependEarlierFrame(std::move(earlier));
}

void setTinyNearPlane(FaultInjector& frame)
{
    frame.state.settings.set(setting::mapNear, 0.0001);
    frame.plan = frame.buildPlan(frame.state);
}

void omitModelMatrix(FaultInjector& frame)
{
    for (Pass* pass : frame.findPasses(PassRole::ShadowMapDepth))
        for (DrawCall& draw : pass->draws)
            draw.worldFromModel = glm::mat4(1);
}

std::vector<Mistake> listTransformMistakes()
{
    const SettingChanges singleMap{{&setting::mapCube, "off"}};
    return {
        {.id = "no-bias-matrix",
         .title = "No bias matrix",
         .scene = "teapot",
         .assumes = singleMap,
         .symptom = "The shadow is half its size, and off to one side of where it belongs.",
         .cause = "Normalized device coordinates run from −1 to 1, and texture coordinates from 0 to 1. Without the "
                  "step between them, the whole map is squeezed into one quarter of the light's view.",
         .wrongLine = "textureFromWorld = lightProjection * lightView;",
         .correctedLine = "textureFromWorld = biasMatrix * lightProjection * lightView;",
         .inject =
             [](FaultInjector& frame) {
                 rebuildShadowMatrix(frame, [](const ViewProjection& light) { return light.clipFromWorld(); });
             }},
        {.id = "no-divide",
         .title = "No perspective divide",
         .scene = "room",
         .assumes = {{&setting::mapCube, "off"}, {&setting::mapFilter, "nearest"}},
         .symptom = "All is dark, except perhaps what is nearest to the light.",
         .cause = "OpenGL divides gl_Position by w, and nothing else. Undivided, a point's depth is far above any that "
                  "the map holds. Only for the sun is w always 1.",
         .wrongLine = "vec3 inMap = point.xyz;",
         .correctedLine = "vec3 inMap = point.xyz / point.w;",
         .inject = [](FaultInjector& frame) { replaceInLookup(frame, divideHook, "return position.xyz;"); }},
        {.id = "matrix-order",
         .title = "Matrices in the wrong order",
         .scene = "room",
         .assumes = singleMap,
         .symptom = "Shadows have the right shape and size, but have slid away from their casters.",
         .cause = "The matrix next to the point acts first, so a product reads from right to left. Here the shift is "
                  "halved too. Swapping the light's view and projection instead usually leaves no shadow at all.",
         .wrongLine = "biasMatrix = scale(vec3(0.5)) * translate(vec3(0.5));",
         .correctedLine = "biasMatrix = translate(vec3(0.5)) * scale(vec3(0.5));",
         .inject = [](FaultInjector& frame) { rebuildShadowMatrix(frame, swapBiasMatrixFactors); }},
        {.id = "map-upside-down",
         .title = "The map is read upside down",
         .scene = "room",
         .assumes = singleMap,
         .symptom = "The shadow has the caster's shape, but stands on its head.",
         .cause = "The formula is Direct3D's, where a texture's rows run downwards. In OpenGL they run upwards, as y "
                  "does in normalized device coordinates.",
         .wrongLine = "vec2 where = vec2(point.x, point.w - point.y) / point.w;",
         .correctedLine = "vec2 where = point.xy / point.w;",
         .inject =
             [](FaultInjector& frame) {
                 replaceInLookup(frame, divideHook,
                                 "return vec3(vec2(position.x, position.w - position.y) / position.w, "
                                 "toMapUnits(position.z / position.w));");
             }},
    };
}

std::vector<Mistake> listDepthPassMistakes()
{
    return {
        {.id = "viewport-not-reset",
         .title = "The viewport is not reset",
         .scene = "teapot",
         .bestWith = {{&setting::mapSize, 256}},
         .symptom = "The whole image is squeezed or stretched from its bottom left corner, and changes with the "
                    "map's size.",
         .cause = "The viewport belongs to the context, not to the framebuffer. After the light's pass it still has "
                  "the size of the map.",
         .wrongLine = "glBindFramebuffer(GL_FRAMEBUFFER, 0);",
         .correctedLine = "glBindFramebuffer(GL_FRAMEBUFFER, 0);\nglViewport(0, 0, width, height);",
         .inject = keepMapViewport},
        {.id = "depth-not-cleared",
         .title = "The depth map is not cleared",
         .scene = "room",
         .symptom = "Right at first. Once anything moves, shadows only grow, and casters shade their own lit sides.",
         .cause = "The depth test keeps the nearest depth that a texel has ever held, so each frame's casters are "
                  "added to those of the frames before.",
         .wrongLine = "glBindFramebuffer(GL_FRAMEBUFFER, mapBuffer);",
         .correctedLine = "glBindFramebuffer(GL_FRAMEBUFFER, mapBuffer);\nglClear(GL_DEPTH_BUFFER_BIT);",
         .inject = omitDepthClear},
        {.id = "near-too-close",
         .title = "The near plane is too close",
         .scene = "teapot",
         .symptom =
             "Speckles on the casters that no usual bias removes, and a depth map whose values are all close to 1.",
         .cause = "Perspective spends half of the map's values between the near plane and twice that distance. The "
                  "casters are left with a handful of values.",
         .wrongLine = "lightProjection = perspective(fov, 1.0f, 0.0001f, far);",
         .correctedLine = "lightProjection = perspective(fov, 1.0f, nearestCaster, far);",
         .inject = setTinyNearPlane},
        {.id = "no-model-matrix",
         .title = "No model matrix in the light's pass",
         .scene = "lamp",
         .symptom = "Shadows lie in the wrong place, and stay there when their casters move.",
         .cause =
             "The light's pass has a vertex shader of its own, which leaves out the model matrix, so every caster is "
             "drawn untransformed at the origin. A matrix that is declared but never set is zero instead, and then "
             "nothing casts at all.",
         .wrongLine = "gl_Position = lightProjection * lightView * position;",
         .correctedLine = "gl_Position = lightProjection * lightView * worldFromModel * position;",
         .inject = omitModelMatrix},
    };
}

std::vector<Mistake> listSamplingMistakes()
{
    return {
        {.id = "wrap-repeat",
         .title = "A repeating wrap mode",
         .scene = "teapot",
         .assumes = {{&setting::mapCube, "off"}},
         .symptom = "Copies of the shadow are tiled round the right one.",
         .cause = "GL_REPEAT is a texture's default, so a point outside the light's frustum reads the map all the "
                  "same. A border of depth 1 says that nothing is there.",
         .wrongLine = "glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT); // and T",
         .correctedLine = "glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER); // and T\n"
                          "glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, white);",
         .inject =
             [](FaultInjector& frame) {
                 changeMapSampler(frame, [](SamplerState& sampling) { sampling.wrap = Wrap::Repeat; });
             }},
        {.id = "behind-light",
         .title = "Points behind the light",
         .scene = "behind-light",
         .assumes = {{&setting::mapCube, "off"}},
         .symptom = "A second shadow, upside down, falls on the far side of the light from the caster.",
         .cause = "Behind the light w is negative, and dividing by it mirrors the point into the map.",
         .wrongLine = "lit = computeVisibility(point);",
         .correctedLine = "lit = point.w <= 0.0 ? 1.0 : computeVisibility(point);",
         .inject = [](FaultInjector& frame) { replaceInLookup(frame, behindLightHook, "return false;"); }},
        {.id = "compare-mode-unset",
         .title = "The comparison mode is not set",
         .scene = "teapot",
         .assumes = {{&setting::mapFilter, "hardware"}},
         .symptom = "It depends on the driver. Often the shadow is a faint image of the depth map, which also "
                    "covers the caster.",
         .cause = "A sampler2DShadow compares only if its texture is told to. Otherwise OpenGL leaves the result "
                  "undefined, and many drivers return the stored depth.",
         .wrongLine = "glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_NONE); // the default",
         .correctedLine = "glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);",
         .inject =
             [](FaultInjector& frame) {
                 changeMapSampler(frame, [](SamplerState& sampling) { sampling.compare = false; });
             }},
    };
}

std::vector<Mistake> listComparisonMistakes()
{
    return {
        {.id = "comparison-reversed",
         .title = "The comparison is reversed",
         .scene = "teapot",
         .assumes = {{&setting::mapFilter, "nearest"}},
         .symptom = "A negative: the shadow is lit, and all else is dark.",
         .cause = "Depth grows away from the light, so a point is lit if its own depth is not the greater one.",
         .wrongLine = "return point.biased > storedDepth(point.where) ? 1.0 : 0.0;",
         .correctedLine = "return point.biased <= storedDepth(point.where) ? 1.0 : 0.0;",
         .inject =
             [](FaultInjector& frame) {
                 if (frame.state.settings[setting::mapFilter] == MapFilter::Nearest)
                     replaceInLookup(frame, comparisonHook,
                                     "return point.biased > storedDepth(point.where) ? 1.0 : 0.0;");
             }},
        {.id = "bias-sign",
         .title = "The bias has the wrong sign",
         .scene = "teapot",
         .assumes = {{&setting::mapSlopeBias, 0.0}, {&setting::mapBias, 3.0}},
         .symptom = "Casters shade their own lit sides, and more bias makes it worse.",
         .cause = "The bias must move a fragment towards the light. Added, it puts every caster behind its own "
                  "stored depth.",
         .wrongLine = "biased = (point.z + bias) / point.w;",
         .correctedLine = "biased = (point.z - bias) / point.w;",
         .inject =
             [](FaultInjector& frame) { replaceInLookup(frame, biasHook, "return position + vec4(0, 0, bias, 0);"); }},
        {.id = "shadowed-ambient",
         .title = "The shadow darkens ambient light",
         .scene = "teapot",
         .symptom = "Shadows are in the right place, but pitch black, with no shape or texture in them.",
         .cause = "The ambient term stands for light that has bounced, which the caster does not block. Only the "
                  "diffuse and specular terms are shadowed.",
         .wrongLine = "color = lit * (ambient + diffuse + specular);",
         .correctedLine = "color = ambient + lit * (diffuse + specular);",
         .inject =
             [](FaultInjector& frame) {
                 replaceInLookup(frame, lightingHook, "return visibility * (ambientLight + directLight);");
             }},
    };
}

} // namespace

std::vector<Mistake> listShadowMapMistakes()
{
    return listTransformMistakes() + listDepthPassMistakes() + listSamplingMistakes() + listComparisonMistakes();
}

} // namespace shadowlab
