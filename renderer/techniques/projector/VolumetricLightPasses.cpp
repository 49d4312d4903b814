#include "renderer/techniques/projector/VolumetricLightPasses.h"

#include "renderer/techniques/common/Lighting.h"
#include "renderer/techniques/projector/ProjectorSettings.h"

namespace shadowlab {

Passes buildVolumetricPasses(const Projector& projector, const std::vector<Polygon>& slices)
{
    constexpr ShaderFeature volumetricFeature{"VOLUMETRIC"};
    const RenderContext& context = projector.context;
    // In 8 bits each slice's small contribution would be rounded, and more slices would give a different sum.
    const TextureDesc scatteredLight = context.makeImage("scattered light", Format::Rgba32F);
    const QString group = QString("Volumetric lighting: %1 planes").arg(slices.size());

    Passes passes;
    for (std::size_t i = 0; i < slices.size(); ++i) {
        Pass pass =
            buildCameraPass(context,
                            {PassRole::VolumetricSlice, QString("plane-%1").arg(i + 1), QString("Plane %1").arg(i + 1),
                             "The plane adds its part of the slide to the scattered light."},
                            {.depthWrite = false, .blend = Blend::Add});
        if (!context[setting::projectorOcclusion])
            pass.state.depthTest.reset();
        pass.group = group;
        pass.target = {{scatteredLight}, context.depthAndStencil()};
        if (i == 0)
            pass.clear.color = glm::vec4(0);
        pass.program = {.vertex = "surface.vert", .fragment = "projector_slide.frag", .features = {volumetricFeature}};
        pass.uniforms = {{"lightColor", context.scene.lights[0].color},
                         {"planeDensity", float(context[setting::projectorDensity] / double(slices.size()))}};
        pass.draws = {DrawCall::fromPoints(Primitive::Triangles, triangulateFan(slices[i]))};
        passes += projector.projectSlide(pass);
    }

    if (!slices.empty())
        passes.push_back(
            {.id = "haze",
             .title = "Add the scattered light to the image",
             .explanation = "The planes were summed in floats, so their number does not change the brightness.",
             .group = group,
             .role = PassRole::VolumetricComposite,
             .target = {{context.colorImage()}},
             .state = {.depthTest = std::nullopt, .depthWrite = false, .blend = Blend::Add},
             .program = {"fullscreen.vert", "volumetric_composite.frag"},
             .inputs = {{"scatteredLight", scatteredLight}},
             .draws = {DrawCall::fullscreenTriangle()}});
    return passes;
}

} // namespace shadowlab
