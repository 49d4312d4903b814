#include "renderer/techniques/shadow_volume/ModulativeShadows.h"

#include "renderer/techniques/common/Lighting.h"

namespace shadowlab {
namespace {

/// A full-screen pass has no normals, so it removes this light's contribution to a surface with N·L = 0.7.
glm::vec3 computeShadowColor(const Scene& scene, std::size_t lightIndex)
{
    constexpr float typicalCosine = 0.7f;
    glm::vec3 totalLight = scene.ambient + 1e-4f;
    for (const Light& light : scene.lights)
        totalLight += typicalCosine * light.strength();
    return 1.f - typicalCosine * scene.lights[lightIndex].strength() / totalLight;
}

} // namespace

Pass buildModulationPass(const RenderContext& context, std::size_t lightIndex)
{
    // The polygon lies on the far plane, so this depth test keeps it off the sky.
    Pass pass = buildCameraPass(
        context,
        {PassRole::Modulation, "darken", "Darken where the stencil is not 0",
         "One polygon over the whole screen darkens the shadowed pixels, highlights and emission included."},
        {.depthTest = Compare::Greater,
         .depthWrite = false,
         .stencil = StencilTest{Compare::NotEqual, 0},
         .blend = Blend::Multiply});
    pass.program = {"fullscreen.vert", "modulate.frag"};
    pass.uniforms = {{"shadowColor", computeShadowColor(context.scene, lightIndex)},
                     {"isFirstLight", float(lightIndex == 0)}};
    pass.draws = {DrawCall::fullscreenTriangle()};
    return pass;
}

} // namespace shadowlab
