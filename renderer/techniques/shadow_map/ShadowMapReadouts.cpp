#include "renderer/techniques/shadow_map/ShadowMapReadouts.h"

namespace shadowlab {
namespace {

Readout describeCascades(const ShadowMap& map)
{
    Readout readout{"Cascades",
                    "The matrices above are the first one's. The others scale and shift its texture space.",
                    {{"Cascade", "From", "To", "Width", "Texel"}}};
    for (const Cascade& cascade : map.frustum.cascades) {
        const float width = cascade.high.x - cascade.low.x;
        readout.table.push_back({QString::number(readout.table.size()), formatNumber(cascade.from, 3),
                                 formatNumber(cascade.to, 3), formatNumber(width, 3),
                                 formatNumber(width / float(map.image.size.x), 2)});
    }
    return readout;
}

} // namespace

std::vector<Readout> describeCoordinateSpaces(const RenderContext& context, const ShadowMap& map)
{
    const ViewProjection light = map.frustum.viewpoint();
    if (map.image.cube)
        return {{"From a fragment to its texel",
                 "A cube map needs no matrix. The direction from the light picks the face and the texel, and its "
                 "longest coordinate goes through the faces' projection to give the depth."},
                Readout::ofMatrix("The faces' projection", light.clipFromView)};

    const bool fromView = map.matrixSource == ShadowMatrixSource::ViewToLight;
    const glm::mat4 start = fromView ? glm::inverse(context.camera.viewFromWorld) : glm::mat4(1);
    std::vector<Readout> chain{{fromView ? "View to light" : "World to light",
                                QString(fromView ? "camera's view → " : "") +
                                    "world → light's view → light's clip space → texture space → divide by w"}};
    if (fromView)
        chain.push_back(Readout::ofMatrix("Camera's view → world", start, "The inverse of the camera's view matrix."));
    chain += {Readout::ofMatrix("World → light's view", light.viewFromWorld),
              Readout::ofMatrix("Light's view → clip space", light.clipFromView,
                                QString("Near plane %1, far plane %2.")
                                    .arg(formatNumber(map.frustum.nearPlane), formatNumber(map.frustum.farPlane))),
              Readout::ofMatrix("Clip space → texture space", biasMatrix,
                                "The bias matrix: after the divide by w, −1…1 becomes 0…1."),
              Readout::ofMatrix("All of them in one", map.textureFromWorld() * start, "What the shader gets.")};
    if (map.image.layers > 1)
        chain.push_back(describeCascades(map));
    return chain;
}

QStringList describeMapChoices(const RenderContext& context, const Light& light, const ShadowMap& map)
{
    QStringList notes;
    if (map.image.cube && context[setting::mapCube] == MapCube::Auto)
        notes << "Cube map: the casters surround the light too widely for one frustum.";
    if (map.frustum.missesCasters)
        notes << "Some casters are outside the light's frustum, so their shadows are missing.";
    if (map.isColor() && context[setting::mapFilter] == MapFilter::Hardware)
        notes << "This map is a colour texture, which a shadow sampler cannot read, so the shader compares.";
    if (map.image.layers > 1 && context[setting::mapCascades] == MapCascades::Auto)
        notes << "Cascades: the casters spread far beyond what the camera looks at.";
    if (map.texelBias.sealsRoom)
        notes << "The camera is in a room that is lit from outside, so a normal offset replaces the depth bias.";
    if (map.image.size.x < context[setting::mapSize])
        notes << QString("This variance map is kept to %1 texels a side, to spare memory.").arg(map.image.size.x);
    if (light.radius == 0 && context[setting::mapFilter] == MapFilter::Pcss)
        notes << "A light with no radius has no penumbra, so its shadows are hard. Select it to give it one.";
    return notes;
}

} // namespace shadowlab
