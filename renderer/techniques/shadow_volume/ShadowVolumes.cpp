#include "renderer/techniques/shadow_volume/ShadowVolumes.h"

#include "renderer/frame/SceneDraws.h"
#include "renderer/techniques/shadow_volume/DepthComplexity.h"
#include "renderer/techniques/shadow_volume/SilhouetteCache.h"

namespace shadowlab {
namespace {

DrawCall drawVolumeFaces(const ShadowVolume& volume, GeometryRole role, const SharedIndices& indices,
                         Index triangleCount)
{
    DrawCall draw{.name = volume.caster->displayName(),
                  .role = role,
                  .mesh = volume.mesh,
                  .vertices = volume.mesh->volumeVertices,
                  .indices = indices,
                  .count = 3 * triangleCount,
                  .worldFromModel = volume.worldFromModel};
    if (volume.end == ShadowVolume::End::Floor)
        draw.program.setFeature(feature::extrudeToFloor);
    if (volume.end == ShadowVolume::End::Length) {
        draw.program.setFeature(feature::extrudeByLength);
        draw.uniforms = {{"extrusionLength", *volume.caster->extrusion}};
    }
    return draw;
}

/// Decides how far the volume is extruded. Stopping at the floor saves most of the fill, and is right when every ray
/// through the caster goes down and the eye cannot look in from below.
void selectVolumeEnd(ShadowVolume& volume, const Light& light, float floorHeight, bool isEyeAboveFloor)
{
    constexpr float minElevationSine = 0.01f; // Flatter rays would meet the floor too far away for a float.
    const float length = volume.caster->extrusion.value_or(0);
    bool allRaysDescend = true, allRaysReachFloor = true;
    for (const glm::vec3 corner : volume.mesh->hull) {
        const glm::vec3 point = transformPoint(volume.worldFromModel, corner), toLight = light.towardsLight(point);
        const float distance = glm::length(toLight);
        allRaysDescend &= toLight.y > minElevationSine * distance && point.y > floorHeight;
        allRaysReachFloor &= (point.y - floorHeight) * distance <= length * toLight.y;
    }

    if (volume.caster->extrusion) {
        volume.end = ShadowVolume::End::Length;
        volume.endsAboveFloor = !allRaysReachFloor || !isEyeAboveFloor;
    } else {
        volume.end = allRaysDescend && isEyeAboveFloor ? ShadowVolume::End::Floor : ShadowVolume::End::Infinity;
    }
}

} // namespace

DrawCall ShadowVolume::makeSidesDraw() const
{
    return drawVolumeFaces(*this, GeometryRole::VolumeSides, geometry.sides, 2 * geometry.sideCount);
}

DrawCall ShadowVolume::makeLightCapDraw() const
{
    return drawVolumeFaces(*this, GeometryRole::LightCap, geometry.lightCap, geometry.capTriangleCount);
}

DrawCall ShadowVolume::makeDarkCapDraw() const
{
    return drawVolumeFaces(*this, GeometryRole::DarkCap, geometry.darkCap, geometry.capTriangleCount);
}

bool ShadowVolume::needsLightCap() const
{
    const auto mayBeSeenThrough = [&](const Mesh::Section& section) {
        return !section.solid && mesh->materials[section.material].isSingleSided;
    };
    return isFromShadowModel() || caster->hasCutouts() || std::ranges::any_of(mesh->sections, mayBeSeenThrough);
}

ShadowVolumes::ShadowVolumes(const RenderContext& context, const Light& source, SilhouetteRule rule)
    : light(source), floorHeight(context.bounds.min.y - 0.002f * context.bounds.diagonal())
{
    const auto frustumCorners = context.camera.corners();
    const bool isEyeAboveFloor = Bounds::around(std::span(frustumCorners).first(4)).min.y > floorHeight;

    std::vector<SilhouetteCache::Key> keys;
    for (const Object& object : context.scene.objects | std::views::filter(isCaster)) {
        const bool hasShadowModel = object.shadowModel.mesh != nullptr;
        const SharedMesh& mesh = hasShadowModel ? object.shadowModel.mesh : object.source.mesh;
        ShadowVolume& volume =
            list.emplace_back(ShadowVolume{&object, mesh, object.worldFromModel(*mesh, context.scene.time)});
        selectVolumeEnd(volume, light, floorHeight, isEyeAboveFloor);
        // Taking the light into the mesh's space is cheaper than taking every triangle into the world.
        keys.push_back({mesh, glm::inverse(glm::dmat4(volume.worldFromModel)) * glm::dvec4(light.homogeneous()),
                        hasShadowModel && rule == SilhouetteRule::AnyMesh ? SilhouetteRule::BackFaces : rule});
    }

    std::vector<std::pair<Bounds, int>> depthComplexities;
    for (const auto& [volume, entry] : std::views::zip(list, context.caches.get<SilhouetteCache>().get(keys))) {
        volume.geometry = entry->geometry;
        fromCache &= entry->fromCache;
        depthComplexities.emplace_back(volume.mesh->bounds.transformed(volume.worldFromModel), entry->depthComplexity);
    }
    // Half of 256, since the estimate samples and may miss the peak.
    mayOverflow = mayReachDepthComplexity(light, depthComplexities, 128);
}

Extrusion Extrusion::fromDraw(const Pass& pass, const DrawCall& draw)
{
    const Uniforms uniforms = pass.uniforms + draw.uniforms;
    return {findUniform<glm::vec4>(uniforms, "lightPosition").value_or(glm::vec4(0)),
            draw.program.has(feature::extrudeByLength) ? findUniform<float>(uniforms, "extrusionLength") : std::nullopt,
            draw.program.has(feature::extrudeToFloor) ? findUniform<float>(uniforms, "floorHeight") : std::nullopt};
}

glm::dvec4 Extrusion::apply(glm::dvec3 point) const
{
    const glm::dvec3 fromLight = point * double(light.w) - glm::dvec3(light);
    if (length)
        return {point + normalizeOrZero(fromLight) * double(*length), 1};
    if (floorHeight)
        return {point + fromLight * (*floorHeight - point.y) / fromLight.y, 1};
    return {fromLight, 0};
}

} // namespace shadowlab
