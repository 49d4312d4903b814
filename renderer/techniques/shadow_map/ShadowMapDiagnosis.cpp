#include "renderer/techniques/shadow_map/ShadowMapDiagnosis.h"

#include "renderer/analysis/GroundTruth.h"
#include "renderer/techniques/common/PenumbraDiagnosis.h"
#include "renderer/techniques/shadow_map/ShadowMapProbe.h"

namespace shadowlab {
namespace {

/// Changes to try, the mildest first.
using CandidateFixes = std::vector<SettingChanges>;

SettingChanges getFittedFrustumSettings()
{
    return getDefaults({&setting::mapFov, &setting::mapWidth, &setting::mapNear, &setting::mapFar, &setting::mapCube});
}

SettingChanges makeBiasSettings(double constant, double slopeScaled)
{
    return {{&setting::mapBias, constant}, {&setting::mapSlopeBias, slopeScaled}};
}

CandidateFixes listLargerBiases(const Settings& settings)
{
    const double constant = settings[setting::mapBias], slopeScaled = settings[setting::mapSlopeBias];
    CandidateFixes fixes{makeBiasSettings(std::max(constant, Settings()[setting::mapBias]),
                                          std::max(slopeScaled, Settings()[setting::mapSlopeBias]))};
    for (const double bias : {1.5, 2.0, 3.0, 5.0, 8.0, 12.0, 20.0, 30.0, 50.0, 100.0, 200.0})
        if (bias > constant)
            fixes.push_back(makeBiasSettings(bias, slopeScaled));
    return fixes;
}

CandidateFixes listSmallerBiases(const Settings& settings)
{
    CandidateFixes fixes;
    for (const double factor : {1.0, 0.5, 0.25, 0.1, 0.0})
        fixes.push_back(
            makeBiasSettings(std::min(settings[setting::mapBias], factor * Settings()[setting::mapBias]),
                             std::min(settings[setting::mapSlopeBias], factor * Settings()[setting::mapSlopeBias])));
    return fixes;
}

CandidateFixes listHigherResolutions(const Settings& settings)
{
    CandidateFixes fixes{getFittedFrustumSettings()};
    for (int size = 32; size <= setting::mapSize.maximum; size *= 2)
        if (size > settings[setting::mapSize])
            fixes.push_back(getFittedFrustumSettings() + SettingChanges{{&setting::mapSize, size}});
    return fixes;
}

CandidateFixes listHigherPrecisions(const ShadowMapUsage& usage)
{
    const SettingChanges bits = getDefaults({&setting::mapBits}) + getDefaults(usage.precisionSettings),
                         frustum = getFittedFrustumSettings();
    return {bits, frustum, bits + frustum, bits + frustum + getDefaults({&setting::mapBias, &setting::mapSlopeBias})};
}

/// The evidence about one pixel.
struct DiagnosisContext {
    using Quantization = ShadowMapSimulator::Quantization;

    const ExecutedFrame& frame;
    const Probe& probe;
    const Hit& surface;
    const ShadowMapUsage& usage;
    const ShadowMap& map;
    const ShadowMapProbe& lookup;
    const Settings& settings = frame.state().settings;
    int face = lookup.face();
    float texelWidth = getTexelWidth(map, face, probe.position);
    ShadowMapSimulator simulator{frame, usage, probe.position, probe.normal};

    bool matchesGroundTruth(float visibility) const { return (visibility >= litThreshold) == probe.isGroundTruthLit; }

    /// The first candidate that clearly corrects the pixel.
    SuggestedFix selectFix(const CandidateFixes& candidates)
    {
        for (SettingChanges changes : candidates) {
            // The simulator has no wide filter, so the fix switches that off too.
            if (lookup.filter)
                changes += getDefaults({&setting::mapFilter});
            SuggestedFix fix = SuggestedFix::changeSettings(settings, changes);
            if (!fix.settings.empty() && simulator.isRobustResult(probe.isGroundTruthLit, changes) &&
                (!probe.lit || !probe.isGroundTruthLit || simulator.computeVisibility(changes) > 1 - minVisibleDimming))
                return fix;
        }
        return SuggestedFix::useRayTracing();
    }

    float getHeightAboveSurface(glm::vec3 point) const { return glm::dot(point - probe.position, probe.normal); }

    /// Whether a caster's point is just the probed surface itself, a little further along.
    bool isOwnSurface(std::size_t object, glm::vec3 point) const
    {
        return object == surface.object && getHeightAboveSurface(point) < texelWidth / 2;
    }

    /// The weight of the taps whose rays meet something else before they reach the surface.
    float getOccludedWeight() const
    {
        float weight = 0;
        for (const Tap& tap : lookup.taps) {
            const std::optional<Hit> hit = traceTexel(frame.rays, map, face, tap.texel);
            if (hit && getHeightAboveSurface(hit->position) > 0 && !isOwnSurface(hit->object, hit->position))
                weight += tap.weight;
        }
        return weight;
    }

    /// Whether every texel that darkens the point was written by its own surface.
    bool isOnlySelfShadowed() const
    {
        const auto isLitOrOwn = [&](const auto& tap) {
            const std::optional<Hit> hit = traceTexel(frame.rays, map, face, tap.texel);
            return tap.lit == 1 || (hit && isOwnSurface(hit->object, hit->position));
        };
        return lookup.filter ? std::ranges::all_of(lookup.filter->taps, isLitOrOwn)
                             : std::ranges::all_of(lookup.taps, isLitOrOwn);
    }

    /// Whether most of a filter's darkness comes from taps whose rays meet the probed surface's own plane.
    bool isMostlySelfShadowed() const
    {
        float balance = 0;
        for (const FilterTap& tap : lookup.filter->taps) {
            const std::optional<Hit> hit = traceTexel(frame.rays, map, face, tap.texel);
            balance += (1 - tap.lit) * (hit && getHeightAboveSurface(hit->position) < texelWidth / 2 ? 1.f : -1.f);
        }
        return balance > 0;
    }

    /// Whether all texels of the kernel are in front of the point, so that no edge of its shadow is near.
    bool isDeepInShadow() const
    {
        const auto kernel =
            ShadowMapCoord::fromWorld(map, probe.position).getNeighbourhood(settings[setting::mapKernel] / 2);
        return std::ranges::max(readTexels(frame, map, kernel)) < lookup.biasedDepth;
    }

    bool isQuantizationError()
    {
        const float step = std::max(getDepthStep(map), 4e-7f);
        const auto isWithinStep = [&](const Tap& tap) {
            return tap.lit == probe.lit && std::abs(lookup.biasedDepth - tap.stored) <= step;
        };
        return std::ranges::any_of(lookup.taps, isWithinStep) &&
               matchesGroundTruth(simulator.computeVisibility({}, Quantization::None));
    }
};

/// Diagnoses the artefacts of PCF, PCSS and variance shadow maps.
std::optional<Diagnosis> diagnoseWideFilter(DiagnosisContext& evidence)
{
    const Probe& probe = evidence.probe;
    const MapFilter filter = evidence.map.filter;
    const bool isTooBright = probe.visibility > probe.groundTruthVisibility;
    const auto useFilter = [&](const QString& name) {
        return SuggestedFix::changeSettings(evidence.settings, {{&setting::mapFilter, name}});
    };

    if (usesMoments(filter) && isTooBright && evidence.isDeepInShadow())
        return Diagnosis{
            "bleeding",
            "Light bleeding: every texel of the kernel is in front of this point, but their depths differ so much "
            "that the variance leaves room for some that are not.",
            useFilter("pcf")};
    if (usesTaps(filter) && !isTooBright && !evidence.settings[setting::mapReceiverPlane] &&
        evidence.isMostlySelfShadowed())
        return Diagnosis{"acne",
                         "The surface shadows itself: under the outer taps it is nearer the light than at this point.",
                         SuggestedFix::changeSettings(evidence.settings, getDefaults({&setting::mapReceiverPlane}))};
    if (probe.soft && filter == MapFilter::Pcss)
        return Diagnosis{
            "penumbra",
            QString("The point sees %1 % of the light's disk. PCSS takes all blockers to be at one distance, and knows "
                    "only those that the light's centre sees.")
                .arg(std::round(100 * probe.groundTruthVisibility)),
            SuggestedFix::useRayTracing()};
    if (!diagnoseMissingPenumbra(probe) &&
        evidence.simulator.isRobustResult(probe.isGroundTruthLit, getDefaults({&setting::mapFilter})))
        return Diagnosis{"blur",
                         "The texels at this point give the right result, but the filter's other texels outweigh them.",
                         useFilter("hardware")};
    return std::nullopt;
}

/// Empty if the frustum holds the point and its blocker.
QString describeFrustumMiss(const DiagnosisContext& evidence)
{
    const Probe& probe = evidence.probe;
    if (!evidence.lookup.onMap)
        return "The point is outside the light's frustum, so the map knows nothing about it.";
    if (probe.lit && evidence.lookup.fragmentDepth <= 0)
        return "The point is nearer than the light's near plane, where every depth is clamped to 0.";
    if (probe.lit && probe.blocker && evidence.lookup.storedDepth >= 1 &&
        getLightDistance(evidence.map, evidence.face, probe.blocker->position) > evidence.map.frustum.farPlane)
        return QString("The %1 is beyond the light's far plane, so it never reached the map.").arg(probe.blocker->name);
    return {};
}

Diagnosis reportPrecision(DiagnosisContext& evidence)
{
    const float step = getDepthStep(evidence.map), depth = std::max(evidence.lookup.fragmentDepth, step);
    return {"precision",
            QString("One step of the map's depths is %1 units here, and rounding to it reversed the comparison.")
                .arg(formatNumber(evidence.map.toDistance(depth) - evidence.map.toDistance(depth - step), 2)),
            evidence.selectFix(listHigherPrecisions(evidence.usage))};
}

Diagnosis reportAcne(DiagnosisContext& evidence)
{
    return {"acne",
            "The surface shadows itself: the map holds its depth at the texel's centre, this point is further from the "
            "light, "
            "and the bias is too small to make up for that.",
            evidence.selectFix(listLargerBiases(evidence.settings))};
}

/// Its figures come from the depths that the comparison shows, so that a student can check them.
Diagnosis reportPeterPanning(DiagnosisContext& evidence)
{
    const ShadowMap& map = evidence.map;
    const ShadowMapProbe& lookup = evidence.lookup;
    const float stored =
        lookup.storedDepth < 1 ? lookup.storedDepth : std::ranges::min(lookup.taps, {}, &Tap::stored).stored;
    // A fragment beyond the far plane has a depth of 1, so its distance is taken from its position.
    const float distance = getLightDistance(map, evidence.face, evidence.probe.position);
    const float gap = (distance - map.toDistance(stored)) / evidence.texelWidth;
    const float bias = float(evidence.settings[setting::mapBias]);
    const QString name = lookup.occluder ? lookup.occluder->name : evidence.probe.blocker->name;

    QString cause =
        QString("Peter-panning: the slope-scaled bias pushes the stored depth of the %1 behind this point.").arg(name);
    if (stored < 1 && gap > 0 && gap <= bias)
        cause = QString("Peter-panning: the stored depth of the %1 is %2 texel widths nearer the light than this "
                        "point, but the bias is %3.")
                    .arg(name, formatNumber(gap, 2), formatNumber(bias, 3));
    else if (stored < 1 && gap > 0)
        cause =
            QString(
                "Peter-panning: the biases push the %1 behind this point in most of the texels that the filter reads.")
                .arg(name);
    return {"detached", cause, evidence.selectFix(listSmallerBiases(evidence.settings))};
}

Diagnosis reportAliasing(DiagnosisContext& evidence)
{
    return {"resolution",
            QString("A texel is %1 units wide here and has one depth for all of it, and the ray through its centre %2.")
                .arg(formatNumber(evidence.texelWidth, 2), evidence.probe.lit
                                                               ? "misses what shadows this point"
                                                               : "meets a caster that this point's own ray misses"),
            evidence.selectFix(listHigherResolutions(evidence.settings))};
}

} // namespace

std::optional<Diagnosis> diagnoseShadowMap(const ExecutedFrame& frame, const Probe& probe, const Hit& surface,
                                           const ShadowMapUsage& usage)
{
    const ShadowMapProbe* lookup = probe.find<ShadowMapProbe>();
    if (!lookup)
        return std::nullopt;
    DiagnosisContext evidence{frame, probe, surface, usage, *frame.plan.findData<ShadowMap>(), *lookup};

    // A filter thins acne, so that it takes only a part of the light.
    if (probe.dimmed)
        return lookup->onMap && !usesMoments(evidence.map.filter) && evidence.isOnlySelfShadowed()
                   ? std::optional(reportAcne(evidence))
                   : std::nullopt;

    if (const std::optional<Diagnosis> found = lookup->filter ? diagnoseWideFilter(evidence) : std::nullopt)
        return found;
    if (const std::optional<Diagnosis> found = diagnoseMissingPenumbra(probe))
        return found;
    if (const QString cause = describeFrustumMiss(evidence); !cause.isEmpty())
        return Diagnosis{"outside-frustum", cause, evidence.selectFix(listHigherResolutions(evidence.settings))};
    if (evidence.isQuantizationError())
        return reportPrecision(evidence);

    const bool mapHoldsOccluder = evidence.getOccludedWeight() > 1 - litThreshold;
    if (probe.visibility < probe.groundTruthVisibility)
        return mapHoldsOccluder ? reportAliasing(evidence) : reportAcne(evidence);

    // With no bias, acne can darken a point by chance, so the map must also hold what really shadows it.
    const bool mapHoldsBlocker =
        probe.blocker && (mapHoldsOccluder || evidence.isOwnSurface(probe.blocker->object, probe.blocker->position));
    const bool isRightWithoutBias = evidence.matchesGroundTruth(
        evidence.simulator.computeVisibility(makeBiasSettings(0, 0), DiagnosisContext::Quantization::None));
    return mapHoldsBlocker && isRightWithoutBias ? reportPeterPanning(evidence) : reportAliasing(evidence);
}

} // namespace shadowlab
