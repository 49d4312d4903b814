#include "renderer/techniques/shadow_volume/VolumeDebugDraw.h"

#include "renderer/techniques/common/DebugDraw.h"

namespace shadowlab {
namespace {

std::vector<DrawCall> drawInFlatColor(const ShadowVolumes& volumes, DrawCall (ShadowVolume::*drawFaces)() const,
                                      glm::vec4 front, glm::vec4 back)
{
    std::vector<DrawCall> draws;
    for (const ShadowVolume& volume : volumes.list) {
        draws.push_back(withFlatColor((volume.*drawFaces)(), "volume.vert", front, back));
        draws.back().uniforms += volumes.getUniforms();
    }
    return draws;
}

std::vector<DrawCall> drawShadedLightCaps(const ShadowVolumes& volumes)
{
    constexpr ShaderFeature alwaysOnTopFeature{"ALWAYS_ON_TOP"};
    std::vector<DrawCall> caps = drawInFlatColor(volumes, &ShadowVolume::makeLightCapDraw, {palette::light, 1}, {});
    for (const auto& [cap, volume] : std::views::zip(caps, volumes.list)) {
        cap.program = {"surface.vert", "facing.frag"};
        cap.program.setFeature(alwaysOnTopFeature, volume.isFromShadowModel());
    }
    return caps;
}

QString describeLightCaps(const ShadowVolumes& volumes)
{
    std::size_t count = 0;
    for (const ShadowVolume& volume : volumes.list)
        count += volume.geometry.capTriangleCount;
    return formatCount(count) + " triangles, in yellow. " +
           (std::ranges::any_of(volumes.list, &ShadowVolume::isFromShadowModel)
                ? "A shadow model is shown through its object, and casts from its side that faces away."
                : "In an open mesh all count, each turned towards the light.");
}

std::vector<DrawCall> drawSilhouette(const ShadowVolume& volume)
{
    const auto& silhouette = volume.geometry.silhouette;
    const SharedIndices endpoints = lazily([silhouette] {
        Indices points;
        for (const SilhouetteEdge& edge : *silhouette)
            points += {edge.from, edge.to};
        return points;
    });
    const DrawCall edges = drawMeshEdges(*volume.mesh, volume.worldFromModel, endpoints, Index(2 * silhouette->size()));
    // A scan has a silhouette round every bump, and thick lines would hide it.
    const bool isDense = volume.mesh->triangleCount() > 20'000;
    return isDense ? std::vector{drawHairlines(edges, palette::silhouette)}
                   : drawThickLines(edges, palette::silhouette);
}

std::size_t countSilhouetteEdges(const ShadowVolumes& volumes)
{
    std::size_t count = 0;
    for (const ShadowVolume& volume : volumes.list)
        count += volume.geometry.silhouette->size();
    return count;
}

} // namespace

std::vector<DrawCall> drawTransparentSides(const ShadowVolumes& volumes)
{
    // The many layers of a detailed model would add up to an opaque wall.
    const float opacity = countSilhouetteEdges(volumes) > 3000 ? 0.12f : 0.3f;
    return drawInFlatColor(volumes, &ShadowVolume::makeSidesDraw, {palette::frontFace, opacity},
                           {palette::backFace, opacity});
}

Passes buildConstructionOverlayPasses(const RenderContext& context, const ShadowVolumes& volumes, VolumeMethod method)
{
    const std::vector<DrawCall> lightCaps = drawShadedLightCaps(volumes), sides = drawTransparentSides(volumes);
    std::vector<DrawCall> silhouettes;
    for (const ShadowVolume& volume : volumes.list)
        silhouettes += drawSilhouette(volume);

    // The dark cap lies just under the floor, so it is shown lifted onto it.
    ShadowVolumes lifted = volumes;
    lifted.floorHeight = context.bounds.min.y;
    const glm::vec4 capColor(palette::darkCap, 0.9f);
    const std::vector<DrawCall> darkCaps = drawInFlatColor(lifted, &ShadowVolume::makeDarkCapDraw, capColor, capColor);

    const auto illustrate = [&](const QString& id, const QString& title, const QString& explanation,
                                std::vector<DrawCall> draws) {
        Pass pass = buildOverlayPass(context, {PassRole::Illustration, id, title, explanation}, std::move(draws));
        pass.fromCache = volumes.fromCache;
        return pass;
    };
    return {
        illustrate("facing", "Find the light-facing triangles", describeLightCaps(volumes), lightCaps),
        illustrate("silhouette", "Find the silhouette",
                   QString("%1 edges, in red, lie between a triangle that faces the light and one that does not.")
                       .arg(formatCount(countSilhouetteEdges(volumes))),
                   lightCaps + silhouettes),
        illustrate("sides", "Extrude the silhouette",
                   "Each edge becomes a quad that runs away from the light: orange where it faces the eye, and "
                   "green where it does not.",
                   sides + silhouettes),
        illustrate(
            "caps", "Close the volume with caps",
            QString("The lit triangles close the near end, and an extruded copy of them, in violet, the far end. ") +
                (method == VolumeMethod::ZFail ? "Z-fail needs both." : "Z-pass can leave both out."),
            darkCaps + lightCaps + sides + silhouettes)};
}

Passes buildVolumeOverlay(const RenderContext& context, const std::vector<ShadowVolumes>& volumesByLight)
{
    if (context[setting::volumeShow] == VolumeShow::Shadows)
        return {};
    const bool isWireframe = context[setting::volumeShow] == VolumeShow::Wireframe;
    std::vector<DrawCall> draws;
    for (const ShadowVolumes& volumes : volumesByLight)
        draws += isWireframe ? drawInFlatColor(volumes, &ShadowVolume::makeSidesDraw, {palette::silhouette, 0.9f},
                                               {palette::silhouette, 0.55f})
                             : drawTransparentSides(volumes);

    Pass pass = buildOverlayPass(
        context,
        {.id = "show", .title = "Show the volumes", .explanation = "Only to be looked at: it changes no shadow."},
        draws);
    pass.state.wireframe = isWireframe;
    return {pass};
}

QStringList describeVolumeChoices(const RenderContext& context, std::size_t lightIndex, const ShadowVolumes& volumes,
                                  const QString& methodReason)
{
    QStringList notes;
    std::size_t visibleTriangleCount = 0, castingTriangleCount = 0;
    for (const ShadowVolume& volume : volumes.list) {
        if (volume.caster->hasCutouts())
            notes = QStringList{"Volumes cannot follow cut-outs: the " + volume.caster->displayName() +
                                " casts the shadow of its whole triangles."};
        if (volume.mesh != volume.caster->source.mesh) {
            visibleTriangleCount += volume.caster->mesh().triangleCount();
            castingTriangleCount += volume.mesh->triangleCount();
        }
    }
    if (castingTriangleCount < visibleTriangleCount)
        notes << QString("Shadow models: %1 triangles cast for %2, which saves %3.")
                     .arg(formatCount(castingTriangleCount), formatCount(visibleTriangleCount),
                          formatCount(visibleTriangleCount - castingTriangleCount));
    return QStringList{(context.scene.lights.size() > 1 ? QString("Light %1. ").arg(lightIndex + 1) : "") +
                       methodReason} +
           notes;
}

} // namespace shadowlab
