#include "renderer/techniques/common/Translucency.h"

#include "renderer/frame/SceneDraws.h"
#include "renderer/techniques/common/Lighting.h"

namespace shadowlab {

Passes buildTranslucentPasses(const RenderContext& context, const Passes& opaquePasses)
{
    const std::vector<DrawCall> draws = buildTranslucentDraws(context.scene, isSurface);
    Passes passes;
    for (std::size_t lightIndex = 0; !draws.empty() && lightIndex < std::max(context.scene.lights.size(), 1uz);
         ++lightIndex) {
        // The projector's lookups go through the stencil buffer, so they are additive even for the first light.
        const auto lookup = std::ranges::find_if(opaquePasses, [&](const Pass& pass) {
            return pass.role == PassRole::ShadowMapLookup && pass.lightIndex == lightIndex &&
                   pass.program.has(feature::ambient) == (lightIndex == 0);
        });
        Pass pass = lookup != opaquePasses.end()   ? *lookup
                    : context.scene.lights.empty() ? buildAmbientPass(context)
                                                   : buildUnshadowedPass(context, lightIndex);
        pass.id = "translucent";
        pass.title = "Blend the translucent surfaces";
        pass.explanation = "They are drawn last, from back to front, and write no depth. They cast no shadow.";
        pass.role = PassRole::Other;
        pass.target = context.overlayTarget();
        pass.clear = {};
        // The offset keeps a decal in front of the surface that it lies on.
        pass.state = {.depthTest = Compare::LessOrEqual,
                      .depthWrite = false,
                      .blend = lightIndex == 0 ? Blend::Premultiplied : Blend::Add,
                      .offset = {-1, -2}};
        pass.draws = draws;
        passes += assignToLight(context, lightIndex, {pass});
    }
    return passes;
}

} // namespace shadowlab
