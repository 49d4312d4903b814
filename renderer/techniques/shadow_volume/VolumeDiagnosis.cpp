#include "renderer/techniques/shadow_volume/VolumeDiagnosis.h"

#include "renderer/analysis/DepthPrecision.h"
#include "renderer/frame/SceneDraws.h"
#include "renderer/techniques/common/PenumbraDiagnosis.h"
#include "renderer/techniques/shadow_volume/VolumeProbe.h"
#include "renderer/techniques/shadow_volume/VolumeSettings.h"

namespace shadowlab {
namespace {

/// The casters that affect this pixel: the one that blocks the light, and those whose faces were counted.
std::vector<std::size_t> findInvolvedCasters(const Scene& scene, const Probe& probe, const VolumeProbe& volumeProbe)
{
    std::vector<std::size_t> indices;
    if (probe.blocker)
        indices.push_back(probe.blocker->object);
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
        const QString name = scene.objects[i].displayName();
        int sum = 0;
        for (const Crossing& crossing : volumeProbe.crossings)
            sum += crossing.caster == name ? crossing.delta : 0;
        if (sum != 0 && isCaster(scene.objects[i]))
            indices.push_back(i);
    }
    return indices;
}

std::optional<Diagnosis> diagnoseNearPlane(const ExecutedFrame& frame, const Probe& probe)
{
    const glm::vec3 start = frame.getEyeRay(probe.pixel).origin;
    const std::optional<Hit> caster = frame.rays.firstCaster(frame.rays.shadowRay({.position = start}, frame.light()));
    if (!caster)
        return std::nullopt;
    return Diagnosis{
        "near-plane",
        QString("This pixel's ray leaves the near plane inside the volume of the %1, but z-pass starts its count at 0.")
            .arg(frame.getObject(*caster).displayName()),
        SuggestedFix{"Use z-fail", {{&setting::volumeMethod, "zfail"}}}};
}

std::optional<Diagnosis> diagnoseCaster(const ExecutedFrame& frame, const Probe& probe, bool isZFail, std::size_t index)
{
    const Object& caster = frame.context.scene.objects[index];
    const QString name = caster.displayName();

    const SuggestedFix extrudeFully{.label = "Extrude it all the way", .unlimitedExtrusions = {index}};
    if (caster.extrusion && probe.blocker && probe.blocker->object == index)
        return Diagnosis{"short-extrusion",
                         QString("The volume of the %1 is %2 long, and this point is %3 behind the caster.")
                             .arg(name, formatNumber(*caster.extrusion, 3),
                                  formatNumber(glm::distance(probe.position, probe.blocker->position), 3)),
                         extrudeFully};
    if (caster.extrusion && !isZFail)
        return Diagnosis{"short-extrusion",
                         QString("The volume of the %1 ends in mid-air, and the eye's ray passes through its open end "
                                 "without being counted.")
                             .arg(name),
                         extrudeFully};
    if (caster.shadowModel.mesh)
        return Diagnosis{
            "shadow-model",
            QString("The volume of the %1 is built from a simpler model, whose silhouette differs here.").arg(name),
            SuggestedFix{.label = "Cast from the visible model", .removedShadowModels = {index}}};
    if (caster.hasCutouts() && !probe.lit)
        return Diagnosis{
            "cut-out",
            QString("The light comes through a hole in the texture of the %1, which a volume cannot follow.").arg(name),
            SuggestedFix::useRayTracing()};

    const SuggestedFix useAnyMeshRule =
        SuggestedFix::changeSettings(frame.state().settings, getDefaults({&setting::volumeSilhouette}));
    if (!useAnyMeshRule.settings.empty() && !std::ranges::all_of(caster.mesh().topology.parts, &Topology::Part::closed))
        return Diagnosis{"open-mesh",
                         QString("The %1 is not closed, and the textbook's rule leaves holes in its volume.").arg(name),
                         useAnyMeshRule};
    return std::nullopt;
}

/// A face that is too close to the surface for the depth test.
std::optional<Diagnosis> diagnoseDepthTest(const ExecutedFrame& frame, const Probe& probe,
                                           const VolumeProbe& volumeProbe)
{
    const auto getGap = [&](const Crossing& crossing) { return std::abs(crossing.distance - probe.distance); };
    const auto isOnWrongSide = [&](const Crossing& crossing) {
        return crossing.depthTest != Crossing::DepthTest::Clipped &&
               (crossing.distance < probe.distance) != (crossing.depthTest == Crossing::DepthTest::Passed);
    };
    const auto misjudged = std::ranges::find_if(volumeProbe.crossings, isOnWrongSide);
    // At a low precision the surface's own position is uncertain too, so the nearest face is a suspect anyway.
    const auto suspect = misjudged != volumeProbe.crossings.end()
                             ? misjudged
                             : std::ranges::min_element(volumeProbe.crossings, {}, getGap);
    if (suspect == volumeProbe.crossings.end())
        return std::nullopt;
    if (const auto found =
            diagnoseDepthPrecision(frame, probe, getGap(*suspect), "a face of the volume of the " + suspect->caster))
        return found;
    if (misjudged == volumeProbe.crossings.end())
        return std::nullopt;
    return Diagnosis{
        "precision",
        QString(
            "A face of the volume of the %1 is only %2 from the surface, and the depth test put it on the wrong side.")
            .arg(misjudged->caster, formatNumber(getGap(*misjudged), 2)),
        SuggestedFix::useRayTracing()};
}

} // namespace

std::optional<Diagnosis> diagnoseShadowVolumes(const ExecutedFrame& frame, const Probe& probe, const Hit&)
{
    const VolumeProbe* volumeProbe = probe.find<VolumeProbe>();
    if (const std::optional<Diagnosis> penumbra = diagnoseMissingPenumbra(probe);
        penumbra || !volumeProbe || probe.dimmed)
        return penumbra;

    std::vector<Diagnosis> causes;
    if (const std::optional<Diagnosis> cause = volumeProbe->zFail ? std::nullopt : diagnoseNearPlane(frame, probe))
        causes.push_back(*cause);
    for (const std::size_t index : findInvolvedCasters(frame.context.scene, probe, *volumeProbe))
        if (const std::optional<Diagnosis> cause = diagnoseCaster(frame, probe, volumeProbe->zFail, index))
            causes.push_back(*cause);
    if (causes.empty())
        return diagnoseDepthTest(frame, probe, *volumeProbe);

    // A pixel may have several causes. The first is named, and the fix removes them all.
    SuggestedFix& fix = *causes.front().remedy;
    for (const Diagnosis& other : std::span(causes).subspan(1)) {
        if (!other.remedy->technique.isEmpty())
            fix = *other.remedy;
        fix.settings += other.remedy->settings;
        fix.unlimitedExtrusions += other.remedy->unlimitedExtrusions;
        fix.removedShadowModels += other.remedy->removedShadowModels;
    }
    return causes.front();
}

} // namespace shadowlab
