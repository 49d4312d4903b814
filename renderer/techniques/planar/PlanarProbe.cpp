#include "renderer/techniques/planar/PlanarProbe.h"

#include "renderer/analysis/FragmentQuery.h"
#include "renderer/analysis/ProbeReport.h"
#include "renderer/analysis/SectionCanvas.h"
#include "renderer/frame/SceneDraws.h"
#include "renderer/techniques/common/PenumbraDiagnosis.h"
#include "renderer/techniques/planar/PlanarProjectionMatrix.h"
#include "renderer/techniques/planar/PlanarSettings.h"
#include "renderer/techniques/shadow_volume/VolumeSettings.h"

namespace shadowlab {
namespace {

/// The L of M = (P · L) I − L Pᵀ, whose trace is 3 P · L.
glm::vec4 getProjectionCentre(const glm::mat4& matrix, glm::vec4 plane)
{
    const float height = (matrix[0][0] + matrix[1][1] + matrix[2][2] + matrix[3][3]) / 3;
    const glm::vec4 normal(glm::vec3(plane), 0);
    return height * normal - matrix * normal;
}

/// Searches the line that the caster's matrix takes to the probed point, for a point of that caster.
void findProjectedPoint(const ExecutedFrame& frame, const Probe& probe, const PlanarReceiver& receiver,
                        const Object& caster, PlanarProbe& result)
{
    result.shadowMatrix = receiver.getShadowMatrix(frame.context, caster);
    const glm::vec4 centre = getProjectionCentre(result.shadowMatrix, receiver.plane);
    const float length = 2 * frame.context.bounds.diagonal();
    const glm::vec3 toLight = centre.w > 0.5f ? glm::vec3(centre) - probe.position : glm::vec3(centre) * length;
    const glm::vec3 direction = normalizeOrZero(toLight), offset = direction * (1e-5f * length);

    std::vector<Segment> segments{{probe.position + offset, toLight}};
    if (!frame.context[setting::planarClip])
        segments += {{probe.position + toLight, direction * length}, {probe.position - offset, -direction * length}};
    for (const Segment& segment : segments) {
        if (const std::optional<Hit> hit = frame.rays.firstCaster(segment); hit && &frame.getObject(*hit) == &caster) {
            result.caster = makeOccluder(frame, *hit);
            result.falseShadow = &segment != segments.data();
            result.projected = result.shadowMatrix * glm::vec4(hit->position, 1);
            return;
        }
    }
}

/// Shadow volumes if they are exact for this pixel, and ray tracing if not.
SuggestedFix suggestExactTechnique(const Scene& scene, const Probe& probe)
{
    const bool hasInexactCaster = std::ranges::any_of(scene.objects, [](const Object& object) {
        return isCaster(object) && (object.extrusion || object.shadowModel.mesh || object.hasCutouts());
    });
    // Volumes cannot tell a caster that all but touches the surface from the surface.
    if (hasInexactCaster ||
        (probe.blocker && glm::distance(probe.blocker->position, probe.position) < 0.01f * probe.distance))
        return SuggestedFix::useRayTracing();
    return {.label = "Use shadow volumes",
            .settings = getDefaults({&setting::volumeMethod, &setting::volumeSilhouette}),
            .technique = "volume"};
}

struct ProjectedPointOverlay : SectionOverlay {
    void paintLabels(SectionCanvas& canvas, const CrossSection& section) const override
    {
        const glm::vec2 caster = section.basis.flatten(section.probe.find<PlanarProbe>()->caster->position);
        canvas.stroke({caster, {}}, canvas.pen(hue::stairs, 1.8));
        canvas.dot(caster, 0.2, hue::stairs, Qt::NoPen);
        canvas.label(caster, getUpwardNormal(caster), "p, projected to M p", hue::stairs);
    }
};

} // namespace

std::vector<Readout> PlanarProbe::describe(const Probe& probe) const
{
    if (!onPlane)
        return {{"No plane", QString("The %1 is not a plane, so nothing is projected onto it.").arg(probe.object)}};

    const Readout matrix = Readout::ofMatrix("The shadow matrix M", shadowMatrix);
    if (!caster)
        return {{"The ray from the light", "It meets no caster on its way here, so M takes nothing to this point."},
                matrix};
    return {{"The ray from the light",
             QString(falseShadow ? "Its line meets the %1 at p, though not between the light and the plane."
                                 : "It meets the %1 at p, and goes on to the plane.")
                 .arg(caster->name),
             {{"", "x", "y", "z", "w"},
              formatCoordinateRow("p", {caster->position, 1}),
              formatCoordinateRow("M p", projected),
              formatCoordinateRow("Divided by w", projected / projected.w)}},
            matrix};
}

void PlanarProbe::addToJson(QJsonObject& json, const Probe& probe) const
{
    QJsonArray rows;
    for (int row = 0; row < 4; ++row)
        rows << toJson(glm::transpose(shadowMatrix)[row]);
    json["planar"] = QJsonObject{{"on_plane", onPlane},
                                 {"matrix", onPlane ? rows : QJsonValue()},
                                 {"caster", toJson(caster, probe.origin)},
                                 {"squashed", caster ? toJson(projected) : QJsonValue()}};
}

std::shared_ptr<const ProbeDetails> probePlanarShadow(const ExecutedFrame& frame, const Probe& probe, const Pass&)
{
    if (!probe.surface || frame.plan.findPasses(PassRole::PlanarShadow).empty())
        return nullptr;

    const auto result = std::make_shared<PlanarProbe>();
    for (const PlanarReceiver& receiver : findPlanarReceivers(frame.context, 0)) {
        const bool liesInPlane =
            std::abs(evaluatePlane(receiver.plane, probe.position)) < 1e-4f * frame.context.bounds.diagonal() &&
            std::abs(glm::dot(glm::vec3(receiver.plane), probe.normal)) > 0.999f;
        if (!liesInPlane || receiver.object.displayName() != probe.object)
            continue;
        result->onPlane = true;
        for (const Object& caster : frame.context.scene.objects)
            if (!result->caster && isCaster(caster) && &caster != &receiver.object)
                findProjectedPoint(frame, probe, receiver, caster, *result);
    }
    return result;
}

std::optional<Diagnosis> diagnosePlanarShadow(const ExecutedFrame& frame, const Probe& probe, const Hit&)
{
    if (const std::optional<Diagnosis> penumbra = diagnoseMissingPenumbra(probe); penumbra || probe.dimmed)
        return penumbra;

    const Settings& settings = frame.state().settings;
    const SuggestedFix fix = SuggestedFix::changeSettings(
        settings,
        getDefaults({&setting::planarProjection, &setting::planarOffset, &setting::planarTrim, &setting::planarClip}));
    const PlanarProbe* planar = probe.find<PlanarProbe>();
    if (!planar || !planar->onPlane) {
        if (probe.lit)
            return Diagnosis{"not-a-plane",
                             QString("Planar shadows fall only on planes, and the %1 is not one.").arg(probe.object),
                             suggestExactTechnique(frame.context.scene, probe)};
        if (!settings[setting::planarTrim])
            return Diagnosis{"spill", "The shadow is not trimmed to its plane, and is drawn over this surface.", fix};
    } else if (!probe.lit && planar->falseShadow) {
        return Diagnosis{"false-shadow",
                         QString("The matrix projects a point of the %1 that is not between the light and the plane.")
                             .arg(planar->caster->name),
                         fix};
    } else if (probe.lit && planar->caster && !settings[setting::planarOffset]) {
        return Diagnosis{"z-fighting", "The shadow lies exactly in the plane, and here it lost the depth test to it.",
                         fix};
    } else if (settings[setting::planarProjection] == PlanarProjection::Parallel) {
        return Diagnosis{"parallel-projection",
                         "Each model is projected along one direction, while the light's rays spread out.", fix};
    }
    return std::nullopt;
}

void addProjectedPoint(CrossSection& section, const ExecutedFrame&)
{
    if (const PlanarProbe* planar = section.probe.find<PlanarProbe>(); planar && planar->caster)
        section.overlay = std::make_shared<ProjectedPointOverlay>();
}

} // namespace shadowlab
