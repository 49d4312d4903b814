#include "lessons/Quantities.h"

#include "renderer/core/NameLookup.h"
#include "renderer/techniques/Techniques.h"
#include "renderer/techniques/planar/PlanarReadouts.h"
#include "renderer/techniques/shadow_map/ShadowMapProbe.h"
#include "renderer/techniques/shadow_volume/VolumeProbe.h"

#include <algorithm>

namespace shadowlab {
namespace {

using Quantities = std::vector<Quantity>;

Value makeMatrixValue(const glm::mat4& matrix)
{
    return Readout::ofMatrix({}, matrix).table;
}

double computeRoundedPercent(double part, double whole)
{
    return std::round(1000 * part / std::max(whole, 1.0)) / 10;
}

/// Returns a function that makes quantities of one optional part of a measurement. `getPart` returns a pointer or an
/// optional.
template <class GetPart>
auto makeQuantityFactory(GetPart getPart, MeasurementLevel level = MeasurementLevel::Frame)
{
    return [=](const QString& name, const QString& label, auto read, const QString& unit = {}) {
        const auto readIfPresent = [=](const Measurement& measurement) {
            const auto& part = getPart(measurement);
            return part ? Value(read(*part)) : Value();
        };
        return Quantity{name, label, readIfPresent, level, unit};
    };
}

Quantities makeSettingQuantities()
{
    Quantities all;
    for (const SettingInfo* setting : getAllSettings())
        all.push_back({setting->key, setting->label, [setting](const Measurement& measurement) -> Value {
                           const SettingValue& value = measurement.frame->state.settings.value(*setting);
                           return ParameterSweep::isNumeric(*setting) ? Value(toSettingNumber(value))
                                                                      : Value(toText(value));
                       }});
    return all;
}

double sumOverPasses(const Frame& frame, std::size_t (*amount)(const Pass&))
{
    std::size_t sum = 0;
    for (const Pass& pass : frame.plan.passes)
        sum += pass.isIllustration() ? 0 : amount(pass);
    return double(sum);
}

Quantities makeFrameQuantities()
{
    const auto of = makeQuantityFactory([](const Measurement& measurement) { return measurement.frame; });
    const auto ofLight = makeQuantityFactory([](const Measurement& measurement) {
        const std::vector<Light>& lights = measurement.frame->state.scene.lights;
        return lights.empty() ? nullptr : lights.data();
    });
    using F = const Frame&;
    return {
        of("technique", "Technique", [](F frame) { return frame.state.technique; }),
        of("passes", "Passes",
           [](F frame) { return sumOverPasses(frame, [](const Pass&) { return std::size_t(1); }); }),
        of("triangles", "Triangles drawn",
           [](F frame) { return sumOverPasses(frame, [](const Pass& pass) { return pass.triangleCount(); }); }),
        of("camera.position", "Camera",
           [](F frame) { return formatPoint(frame.state.scene.toFileSpace(frame.state.scene.camera.position)); }),
        of("camera.near", "Camera's near plane", [](F frame) { return frame.state.scene.camera.nearPlane; }),
        of("camera.far", "Camera's far plane", [](F frame) { return frame.state.scene.camera.farPlane; }),
        of("matrix.view", "Camera's view matrix",
           [](F frame) { return makeMatrixValue(frame.state.scene.camera.viewpoint(1).viewFromWorld); }),
        of("matrix.squash", "Planar projection matrix",
           [](F frame) {
               const auto* planar = frame.plan.findData<PlanarShadowData>();
               return planar ? makeMatrixValue(planar->firstShadowMatrix) : Value();
           }),
        ofLight("light", "Light", [](const Light& light) { return formatHomogeneous(light.homogeneous()); }),
    };
}

Quantities makeMapQuantities()
{
    const auto of = makeQuantityFactory(
        [](const Measurement& measurement) { return measurement.frame->plan.findData<ShadowMap>(); });
    using M = const ShadowMap&;
    return {
        of("frustum.near", "Light's near plane", [](M map) { return map.frustum.nearPlane; }),
        of("frustum.far", "Light's far plane", [](M map) { return map.frustum.farPlane; }),
        of("matrix.light_view", "Light's view matrix",
           [](M map) { return makeMatrixValue(map.frustum.viewFromWorld[0]); }),
        of("matrix.light_projection", "Light's projection",
           [](M map) { return makeMatrixValue(map.frustum.viewpoint().clipFromView); }),
        of("matrix.bias", "Bias matrix", [](M) { return makeMatrixValue(biasMatrix); }),
        of("matrix.texture", "World to texture space", [](M map) { return makeMatrixValue(map.textureFromWorld()); }),
    };
}

Value formatCrossings(const VolumeProbe& volume)
{
    QStringList changes;
    for (const Crossing& crossing : volume.crossings)
        if (crossing.delta != 0)
            changes << formatSigned(crossing.delta);
    return changes.isEmpty() ? QString("none") : changes.join(", ");
}

Quantities makeProbeQuantities()
{
    const auto findProbe = [](const Measurement& measurement) {
        const std::optional<Probe>& probe = measurement.frame->probe;
        return probe && probe->surface ? &*probe : nullptr;
    };
    const auto of = makeQuantityFactory(findProbe);
    const auto ofMap = makeQuantityFactory(
        [=](const Measurement& it) { return findProbe(it) ? findProbe(it)->find<ShadowMapProbe>() : nullptr; });
    const auto ofVolume = makeQuantityFactory(
        [=](const Measurement& it) { return findProbe(it) ? findProbe(it)->find<VolumeProbe>() : nullptr; });
    using P = const Probe&;
    using M = const ShadowMapProbe&;
    return {
        of("probe.position", "Probed point", [](P probe) { return formatPoint(probe.toFileSpace(probe.position)); }),
        of("probe.distance", "Distance from the eye", [](P probe) { return probe.distance; }),
        of("probe.verdict", "Probed point", [](P probe) { return QString(probe.lit ? "lit" : "in shadow"); }),
        of(
            "probe.share", "Visibility at the probe", [](P probe) { return std::round(100 * probe.visibility); }, "%"),
        of(
            "probe.true_share", "Ground-truth visibility",
            [](P probe) { return std::round(100 * probe.groundTruthVisibility); }, "%"),
        of("probe.diagnosis", "Diagnosis", [](P probe) { return probe.diagnosis ? probe.diagnosis->name : "none"; }),
        ofMap("probe.light_view", "In the light's view", [](M map) { return formatPoint(map.inLightView); }),
        ofMap("probe.clip", "In the light's clip space", [](M map) { return formatHomogeneous(map.inClip); }),
        ofMap("probe.texture", "In texture space", [](M map) { return formatPoint(map.inTexture); }),
        ofMap("probe.texel", "Texel", [](M map) { return QString("(%1, %2)").arg(map.texel.x).arg(map.texel.y); }),
        ofMap("probe.range", "Receiver depth", [](M map) { return map.fragmentDepth; }),
        ofMap("probe.stored", "Stored depth", [](M map) { return map.storedDepth; }),
        ofVolume("probe.stencil", "Count at the probe", [](const VolumeProbe& it) { return double(it.stencil); }),
        ofVolume("probe.crossings", "Changes to the count", formatCrossings),
    };
}

Quantities makeFilterQuantities()
{
    const auto findFilter = [](const Measurement& measurement) {
        const std::optional<Probe>& probe = measurement.frame->probe;
        const auto* map = probe ? probe->find<ShadowMapProbe>() : nullptr;
        return map && map->filter ? &*map->filter : nullptr;
    };
    const auto ofPenumbra = makeQuantityFactory(
        [=](const Measurement& it) { return findFilter(it) ? findFilter(it)->penumbra : std::nullopt; });
    const auto ofBound = makeQuantityFactory([=](const Measurement& it) {
        return findFilter(it) && !findFilter(it)->bounds.empty() ? findFilter(it)->bounds.data() : nullptr;
    });
    using E = const PenumbraEstimate&;
    using B = const ChebyshevBound&;
    return {
        ofPenumbra("probe.receiver", "Receiver's distance", [](E estimate) { return estimate.receiver; }),
        ofPenumbra("probe.blocker", "Blockers' distance", [](E estimate) { return estimate.blocker; }),
        ofPenumbra("probe.radius", "Filter's radius", [](E estimate) { return std::round(estimate.radius); }),
        ofBound("probe.mean", "Mean depth", [](B it) { return it.mean; }),
        ofBound("probe.variance", "Variance", [](B it) { return it.variance(); }),
        ofBound("probe.depth", "Fragment's depth", [](B it) { return it.depth; }),
        ofBound("probe.bound", "Chebyshev's bound", [](B it) { return it.bound; }),
    };
}

Quantities makeImageQuantities()
{
    const auto getMetrics = [](const Measurement& measurement) { return measurement.metrics; };
    const auto of = makeQuantityFactory(getMetrics, MeasurementLevel::Image);
    const auto percentOfShadow = [](const ErrorCounts& error, std::size_t pixels) {
        return computeRoundedPercent(double(pixels), double(error.dark));
    };
    using M = const ImageMetrics&;
    return {
        of(
            "shadowed", "In shadow",
            [](M it) {
                return computeRoundedPercent(double(it.error.dark + it.error.wronglyDark - it.error.wronglyLit),
                                             double(it.error.surface));
            },
            "%"),
        of(
            "wrong", "Wrong",
            [=](M it) { return percentOfShadow(it.error, it.error.wronglyLit + it.error.wronglyDark); }, "%"),
        of(
            "wrongly_lit", "Wrongly lit", [=](M it) { return percentOfShadow(it.error, it.error.wronglyLit); }, "%"),
        of(
            "wrongly_dark", "Wrongly dark", [=](M it) { return percentOfShadow(it.error, it.error.wronglyDark); }, "%"),
        of("stencil.lowest", "Lowest count", [](M it) { return double(it.minStencil); }),
        of("stencil.highest", "Highest count", [](M it) { return double(it.maxStencil); }),
        of(
            "difference", "Pixels unlike the solution's",
            [](M it) { return it.difference ? Value(computeRoundedPercent(*it.difference, 1)) : Value(); }, "%"),
        makeQuantityFactory(getMetrics, MeasurementLevel::Timing)(
            "milliseconds", "Time",
            [](M it) { return it.milliseconds ? Value(std::round(10 * *it.milliseconds) / 10) : Value(); }, "ms"),
    };
}

} // namespace

Value Quantity::evaluate(const Measurement& measurement) const
{
    return measurement.frame ? read(measurement) : Value();
}

QString Quantity::describe(const Value& value) const
{
    if (const double* number = std::get_if<double>(&value)) {
        const bool isLarge = *number >= 10'000 && *number < 1e15;
        return (isLarge ? formatCount(std::size_t(*number)) : formatNumber(*number)) +
               (unit.isEmpty() ? QString() : QChar::Nbsp + unit);
    }
    const QString* text = std::get_if<QString>(&value);
    return text ? *text : "…";
}

const std::vector<Quantity>& allQuantities()
{
    static const Quantities all = makeFrameQuantities() + makeMapQuantities() + makeProbeQuantities() +
                                  makeFilterQuantities() + makeImageQuantities() + makeSettingQuantities();
    return all;
}

const Quantity& findQuantity(const QString& name)
{
    return findNamed(allQuantities(), name, &Quantity::name, "quantity");
}

} // namespace shadowlab
